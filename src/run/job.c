#include "run/job.h"

#include <string.h>

enum { N, PIECES, PIECE, BOARD, QUESTION, METHOD, VERSION, UNITS, PLAIN, ISA, THREADS, JOB_WORDS };

void pack_job(const struct job *job, struct message *message) {
    const struct problem *const problem = &job->plan.problem;
    int method = 0;
    while (method_at(method) && method_at(method) != job->plan.method)
        method++;
    const uint64_t words[JOB_WORDS] = {
        [N] = (uint64_t)problem->n,
        [PIECES] = (uint64_t)problem->pieces,
        [PIECE] = problem->piece,
        [BOARD] = problem->board,
        [QUESTION] = problem->question,
        [METHOD] = (uint64_t)method,
        [VERSION] = (uint64_t)job->plan.method->version,
        [UNITS] = job->plan.units,
        [PLAIN] = job->plain,
        [ISA] = job->isa,
        [THREADS] = (uint64_t)job->threads,
    };
    message->tag = TAG_JOB;
    message->length = JOB_WORDS;
    memcpy(message->words, words, sizeof words);
}

bool unpack_job(const struct message *message, struct job *job, struct error *error) {
    const uint64_t *const words = message->words;
    const struct method *const method =
        message->length == JOB_WORDS ? method_at((int)words[METHOD]) : NULL;
    if (method && (uint64_t)method->version == words[VERSION]) {
        const struct problem problem = {.n = (int)words[N],
                                        .pieces = (int)words[PIECES],
                                        .piece = (enum piece)words[PIECE],
                                        .board = (enum board)words[BOARD],
                                        .question = (enum question)words[QUESTION]};
        *job = (struct job){make_plan(&problem, method), words[PLAIN], (enum isa)words[ISA],
                            (int)words[THREADS]};
        if (job->plan.units == words[UNITS])
            return true;
    }
    return FAIL(error, EXIT_USAGE, "it runs another version of sqmpi than rank 0");
}

void pack_record(const struct plan *plan, const struct record *record, uint64_t *words) {
    *words++ = record->unit;
    *words++ = record->microseconds;
    for (int i = 0; i < plan->width; i++) {
        *words++ = (uint64_t)record->tally[i];
        *words++ = (uint64_t)(record->tally[i] >> 64);
    }
}

void unpack_record(const struct plan *plan, const uint64_t *words, struct record *record) {
    record->unit = (uint32_t)words[0];
    record->microseconds = words[1];
    for (int i = 0; i < plan->width; i++)
        record->tally[i] = words[2 + 2 * i] | (u128)words[3 + 2 * i] << 64;
}

_Static_assert(sizeof(struct error) <= MESSAGE_WORDS * sizeof(uint64_t), "an error fits a message");

void pack_error(const struct error *error, struct message *message) {
    message->tag = TAG_FAILED;
    message->length = (sizeof *error + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    memcpy(message->words, error, sizeof *error);
}

void unpack_error(const struct message *message, struct error *error) {
    memcpy(error, message->words, sizeof *error);
    error->message[sizeof error->message - 1] = '\0';
}
