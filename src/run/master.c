#include "run/master.h"

#include "base/clock.h"
#include "run/crew.h"
#include "run/schedule.h"
#include "run/signals.h"
#include "run/worker.h"

// With other ranks to hear from, the link is polled between naps.
static const double NAP_ALONE = 0.05, NAP_WITH_RANKS = 0.004;

// So that a flood of messages cannot keep the master from saving or stopping.
enum { MESSAGES_PER_TICK = 1024 };

struct master {
    const struct link *link;
    const struct assignment *assignment;
    struct ending *ending;
    uint64_t job_number;
    struct schedule schedule;
    struct crew *crew; // NULL if this rank miscounts
    struct bytes records;
    int ranks_excluded;
};

static bool top_up(struct master *master, int rank, struct error *error) {
    struct message message;
    message.tag = TAG_UNITS;
    message.peer = rank;
    message.job = master->job_number;
    while ((message.length = schedule_deal(&master->schedule, rank, message.words, MESSAGE_WORDS)))
        if (rank == 0 ? !crew_give(master->crew, message.words, message.length, error)
                      : !master->link->send(master->link->channel, &message, error))
            return false;
    return true;
}

static bool enlist(struct master *master, int rank, int threads, struct error *error) {
    master->schedule.ranks[rank].threads = threads;
    master->ending->muster.ranks++;
    master->ending->muster.threads += threads;
    return top_up(master, rank, error);
}

// The run goes on without a rank that miscounts. Any other failure of a rank ends it.
static bool survive(struct master *master, struct error *error) {
    if (error->code != EXIT_DISAGREEMENT || ++master->ranks_excluded == master->link->ranks)
        return false;
    report(master->link->reporter, WARNING, "%s; that rank gets no work", error->message);
    return true;
}

static bool accept_records(struct master *master, int rank, const uint64_t *words, size_t count,
                           struct error *error) {
    const struct assignment *const assignment = master->assignment;
    const struct plan *const plan = &assignment->job.plan;
    for (size_t at = 0; at + record_words(plan) <= count; at += record_words(plan)) {
        struct record record;
        unpack_record(plan, words + at, &record);
        if (record.unit >= plan->units)
            return FAIL(error, EXIT_SYSTEM, "rank %d sent a garbled message", rank);
        schedule_finish(&master->schedule, rank, record.unit, (double)record.microseconds / 1e6);
        master->ending->muster.finished = master->schedule.finished;
        if (!assignment->on_record(assignment->context, &record, error))
            return false;
    }
    return top_up(master, rank, error);
}

static bool handle(struct master *master, const struct message *message, struct error *error) {
    if (message->tag == TAG_SIGNAL)
        master->ending->stopped_by = stop_signal_name((int)message->words[0]);
    if (message->job != master->job_number)
        return true;
    if (message->tag == TAG_READY)
        return enlist(master, message->peer, (int)message->words[0], error);
    if (message->tag == TAG_RECORDS)
        return accept_records(master, message->peer, message->words, message->length, error);
    unpack_error(message, error);
    return survive(master, error);
}

static bool hear_ranks(struct master *master, bool *more_waiting, struct error *error) {
    *more_waiting = false;
    for (int heard = 0; master->link->ranks > 1 && !*more_waiting; heard++) {
        struct message message;
        if (!master->link->receive(master->link->channel, &message, error))
            return false;
        if (message.tag == TAG_NONE)
            break;
        if (!handle(master, &message, error))
            return false;
        *more_waiting = heard == MESSAGES_PER_TICK;
    }
    return true;
}

static bool hear_crew(struct master *master, double nap, struct error *error) {
    if (!master->crew) {
        sleep_seconds(nap);
        return true;
    }
    const bool healthy = crew_collect(master->crew, nap, &master->records, error);
    return accept_records(master, 0, master->records.buffer.data,
                          master->records.size / sizeof(uint64_t), error) &&
           healthy;
}

static bool tell_ranks(const struct master *master, struct message *message, struct error *error) {
    message->job = master->job_number;
    for (message->peer = 1; message->peer < master->link->ranks; message->peer++)
        if (!master->link->send(master->link->channel, message, error))
            return false;
    return true;
}

static bool start(struct master *master, struct error *error) {
    const struct assignment *const assignment = master->assignment;
    master->crew = crew_start(&assignment->job, master->link, error);
    if (!master->crew) {
        if (error->code == EXIT_DISAGREEMENT)
            blame_rank(master->link, error);
        if (!survive(master, error))
            return false;
    }
    struct message message;
    pack_job(&assignment->job, &message);
    const int threads = master->crew ? crew_threads(master->crew) : 0;
    return (!assignment->on_start || assignment->on_start(assignment->context, threads, error)) &&
           tell_ranks(master, &message, error) &&
           (!master->crew || enlist(master, 0, threads, error));
}

static bool direct(struct master *master, struct error *error) {
    const struct assignment *const assignment = master->assignment;
    struct ending *const ending = master->ending;
    const double nap = master->link->ranks > 1 ? NAP_WITH_RANKS : NAP_ALONE;
    bool more_waiting = false;
    while (master->schedule.finished < assignment->unit_count) {
        if (stop_signal())
            ending->stopped_by = stop_signal_name(stop_signal());
        else if (wall_seconds() >= assignment->deadline)
            ending->stopped_by = "the time limit";
        else if (assignment->cancel && atomic_load(assignment->cancel))
            ending->stopped_by = "the caller";
        if (ending->stopped_by)
            return true;
        if (!hear_crew(master, more_waiting ? 0 : nap, error) ||
            !hear_ranks(master, &more_waiting, error) ||
            !assignment->on_tick(assignment->context, &ending->muster, error))
            return false;
    }
    return true;
}

bool run_master(struct link *link, const struct assignment *assignment, struct ending *ending,
                struct error *error) {
    *ending = (struct ending){0};
    struct master master = {.link = link,
                            .assignment = assignment,
                            .ending = ending,
                            .job_number = ++link->jobs_started};
    const bool ok = schedule_create(&master.schedule, assignment->units, assignment->unit_count,
                                    assignment->job.plan.units, link->ranks, error) &&
                    start(&master, error) && direct(&master, error);
    if (assignment->on_end)
        assignment->on_end(assignment->context);
    struct error later;
    const bool halted =
        tell_ranks(&master, &(struct message){.tag = TAG_HALT}, ok ? error : &later);
    crew_stop(master.crew);
    buffer_free(&master.records.buffer);
    schedule_destroy(&master.schedule);
    return ok && halted;
}
