#include "run/job.h"

#include "base/version.h"
#include "checkpoint/format.h"

#include <string.h>
#include <unistd.h>

// The plan's text follows these.
enum { PLAIN, ISA, THREADS, PATIENCE, PLAN, JOB_WORDS = PLAN + (sizeof(struct plan_text) + 7) / 8 };
_Static_assert((int)JOB_WORDS <= (int)MESSAGE_WORDS, "a job fits a message");
_Static_assert(2 + 2 * MAX_TALLY <= MESSAGE_WORDS, "a record fits a message");

void pack_job(const struct job *job, struct message *message) {
    *message = (struct message){.tag = TAG_JOB,
                                .length = JOB_WORDS,
                                .words = {[PLAIN] = job->plain,
                                          [ISA] = job->isa,
                                          [THREADS] = (uint64_t)job->threads,
                                          [PATIENCE] = (uint64_t)job->patience}};
    const struct plan_text plan = encode_plan(&job->plan);
    memcpy(message->words + PLAN, &plan, sizeof plan);
}

bool unpack_job(const struct message *message, struct job *job, struct error *error) {
    const uint64_t *const words = message->words;
    *job = (struct job){.plain = words[PLAIN],
                        .isa = (enum isa)words[ISA],
                        .threads = (int)words[THREADS],
                        .patience = (int)words[PATIENCE]};
    return (message->length == JOB_WORDS &&
            decode_plan((const char *)(words + PLAN), &job->plan)) ||
           FAIL(error, EXIT_USAGE, "it runs another version of sqmpi than rank 0");
}

struct phrase identity_of(const struct job *job, const struct kernel *kernel) {
    char host[HOST_NAME_MAX + 1] = "";
    if (gethostname(host, sizeof host - 1) != 0)
        host[0] = '\0';
    struct phrase identity = {0};
    APPEND(identity.text, "host=%s kernel=%s commit=%s", as_value(host).text,
           job->plain ? "plain" : kernel->name, as_value(program_commit()).text);
    return identity;
}

void pack_ready(int threads, const struct phrase *identity, struct message *message) {
    message->tag = TAG_READY;
    message->length = 1 + sizeof *identity / sizeof(uint64_t);
    message->words[0] = (uint64_t)threads;
    memcpy(message->words + 1, identity, sizeof *identity);
}

void unpack_ready(const struct message *message, int *threads, struct phrase *identity) {
    *threads = (int)message->words[0];
    memcpy(identity, message->words + 1, sizeof *identity);
    identity->text[sizeof identity->text - 1] = '\0';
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
