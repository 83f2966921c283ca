#include "run/worker.h"

#include "base/clock.h"
#include "run/crew.h"
#include "run/signals.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

// A blocked MPI receive burns a core, so the link is polled between naps. A finished unit ends a
// nap at once.
static const double HUNGRY_NAP = 0.001, IDLE_NAP = 0.005, BUSY_NAP = 0.02;

struct worker {
    const struct link *link;
    uint64_t job_number;
    struct job job;
    struct crew *crew; // NULL between jobs
    size_t units_held;
    struct bytes records;
    double silence, last_look; // seconds since the master was heard, and when that was added up
    bool expects_pulses;       // they come all through a job, to a retired rank too
    bool signal_passed_on, dismissed;
};

void blame_rank(const struct link *link, struct error *error) {
    char host[256] = "";
    if (gethostname(host, sizeof host - 1) != 0)
        APPEND(host, "an unknown host");
    const struct error cause = *error;
    set_error(error, cause.code, "rank %d on %s: %s", link->rank, host, cause.message);
}

static void drop_job(struct worker *worker) {
    crew_stop(worker->crew);
    worker->crew = NULL;
    worker->units_held = 0;
}

static bool give_up(struct worker *worker, struct error *cause, struct error *error) {
    drop_job(worker);
    struct message message = {.job = worker->job_number};
    blame_rank(worker->link, cause);
    pack_error(cause, &message);
    return worker->link->send(worker->link->channel, &message, error);
}

static bool obey(struct worker *worker, const struct message *message, struct error *error) {
    struct error cause = {0};
    if (message->tag == TAG_DEAD)
        return message->peer != 0 || FAIL(error, EXIT_SYSTEM, "rank 0 has died");
    worker->silence = 0;
    worker->last_look = wall_seconds();
    worker->expects_pulses = message->tag != TAG_HALT;
    if (message->tag == TAG_PULSE)
        return true;
    if (message->tag == TAG_UNITS) {
        if (!worker->crew)
            return true;
        worker->units_held += message->length;
        return crew_give(worker->crew, message->words, message->length, &cause) ||
               give_up(worker, &cause, error);
    }
    drop_job(worker);
    worker->dismissed = message->tag == TAG_QUIT;
    if (message->tag != TAG_JOB)
        return true;
    worker->job_number = message->job;
    if (unpack_job(message, &worker->job, &cause))
        worker->crew = crew_start(&worker->job, worker->link, &cause);
    if (!worker->crew)
        return give_up(worker, &cause, error);
    const struct phrase identity = crew_identity(worker->crew);
    struct message ready = {.job = worker->job_number};
    pack_ready(crew_threads(worker->crew), &identity, &ready);
    return worker->link->send(worker->link->channel, &ready, error);
}

static bool send_records(struct worker *worker, struct error *error) {
    const size_t each = record_words(&worker->job.plan), most = MESSAGE_WORDS / each * each;
    const uint64_t *const words = ITEMS(worker->records, uint64_t);
    const size_t count = ITEM_COUNT(worker->records, uint64_t);
    worker->units_held -= count / each;
    for (size_t at = 0; at < count; at += most) {
        struct message message = {.tag = TAG_RECORDS, .job = worker->job_number};
        message.length = count - at < most ? count - at : most;
        memcpy(message.words, words + at, message.length * sizeof *words);
        if (!worker->link->send(worker->link->channel, &message, error))
            return false;
    }
    return true;
}

// A long gap between two looks counts for little: the whole job may have been suspended.
static bool master_seems_alive(struct worker *worker, struct error *error) {
    const double now = wall_seconds();
    worker->silence += fmin(now - worker->last_look, 1);
    worker->last_look = now;
    return !worker->expects_pulses || !worker->job.patience ||
           worker->silence < worker->job.patience ||
           FAIL(error, EXIT_SYSTEM, "rank 0 has been silent for %s, and is taken for dead",
                describe_seconds(worker->silence).text);
}

static bool nap_and_report(struct worker *worker, struct error *error) {
    if (!master_seems_alive(worker, error))
        return false;
    if (!worker->crew) {
        sleep_seconds(IDLE_NAP);
        return true;
    }
    const bool hungry = worker->units_held <= (size_t)crew_threads(worker->crew);
    struct error cause = {0};
    const bool healthy =
        crew_collect(worker->crew, hungry ? HUNGRY_NAP : BUSY_NAP, &worker->records, &cause);
    return send_records(worker, error) && (healthy || give_up(worker, &cause, error));
}

// A worker that left on a signal would get the master killed before it had saved. So it only
// tells the master, and waits to be dismissed.
static bool pass_on_signal(struct worker *worker, struct error *error) {
    if (!stop_signal() || worker->signal_passed_on)
        return true;
    worker->signal_passed_on = true;
    return send_word(worker->link, 0, TAG_SIGNAL, 0, (uint64_t)stop_signal(), error);
}

bool serve_master(const struct link *link, struct error *error) {
    struct worker worker = {.link = link};
    bool ok = true;
    while (ok && !worker.dismissed) {
        struct message message;
        ok = pass_on_signal(&worker, error) && link->receive(link->channel, &message, error) &&
             (message.tag == TAG_NONE ? nap_and_report(&worker, error)
                                      : obey(&worker, &message, error));
    }
    drop_job(&worker);
    buffer_free(&worker.records.buffer);
    return ok && send_word(link, 0, TAG_BYE, 0, 0, error);
}
