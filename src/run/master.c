// The master is one loop that never blocks. Each turn it takes the finished units of its own
// threads and of the other ranks, passes them to the audit, and tops up the rank that sent them
// from the schedule. Then the caller may save, and the loop looks for a signal or a deadline.
//
// A rank that fails, dies or miscounts is *retired*: it gets no more units, and those that it held
// go to others.
#include "run/master.h"

#include "base/clock.h"
#include "base/version.h"
#include "run/crew.h"
#include "run/schedule.h"
#include "run/signals.h"
#include "run/worker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// With other ranks to hear from, the link is polled between naps.
static const double NAP_ALONE = 0.05, NAP_WITH_RANKS = 0.004;
// A recount waits for another site until nothing has come in for so many seconds, or for so many of
// the longest unit. Then any rank may take it, since that site may have stalled. So may any
// later recount, without that wait, until one of the silent ranks answers.
static const double QUIET_SECONDS = 2, QUIET_UNITS = 3;
// So that a flood of messages cannot keep the master from saving or stopping.
enum { MESSAGES_PER_TICK = 1024, PULSES_PER_PATIENCE = 8 };

struct rank_state {
    bool retired;
    bool awaited; // it owed an answer when the master became overdue
};

struct master {
    const struct link *link;
    const struct assignment *assignment;
    struct audit *audit;
    struct ending *ending;
    uint64_t job_number;
    struct schedule schedule;
    struct crew *crew; // NULL if this rank is retired
    struct bytes records;
    struct rank_state *ranks;
    bool overdue; // a recount has given up waiting for another site, and that site is still silent
    int ranks_retired;
    bool deal_to_all; // units have come up that an idle rank may want
    double last_record, longest_unit, next_pulse;
};

static bool is_quiet(const struct master *master) {
    return wall_seconds() - master->last_record >
           fmax(QUIET_SECONDS, QUIET_UNITS * master->longest_unit);
}

static void become_overdue(struct master *master) {
    for (int rank = 0; rank < master->link->ranks; rank++) {
        const struct rank_load load = master->schedule.ranks[rank];
        master->ranks[rank].awaited = !master->ranks[rank].retired && (load.held || !load.threads);
    }
    master->overdue = true;
}

static bool suits(void *context, int rank, uint32_t unit) {
    struct master *const master = context;
    if (master->overdue || audit_prefers(master->audit, rank, unit))
        return true;
    if (is_quiet(master))
        become_overdue(master);
    return master->overdue;
}

static bool top_up(struct master *master, int rank, struct error *error) {
    struct message message;
    message.tag = TAG_UNITS;
    message.peer = rank;
    message.job = master->job_number;
    while (schedule_deal(&master->schedule, rank, message.words, MESSAGE_WORDS, &message.length,
                         error)) {
        if (!message.length)
            return true;
        if (rank == 0 ? !crew_give(master->crew, message.words, message.length, error)
                      : !master->link->send(master->link->channel, &message, error))
            break;
    }
    return false;
}

// Fails with the cause if no rank is left.
static bool retire(struct master *master, int rank, const struct error *cause,
                   struct error *error) {
    master->ranks[rank].retired = master->deal_to_all = true;
    if (++master->ranks_retired == master->link->ranks) {
        *error = *cause;
        return false;
    }
    if (rank == 0) {
        crew_stop(master->crew);
        master->crew = NULL;
    }
    return schedule_retire(&master->schedule, rank, error) &&
           (rank == 0 || send_word(master->link, rank, TAG_HALT, master->job_number, 0, error));
}

// A rank that cannot do the job as it was asked ends the run. Other failures only retire it.
static bool survive(struct master *master, int rank, struct error cause, struct error *error) {
    if (cause.code == EXIT_USAGE) {
        *error = cause;
        return false;
    }
    audit_unseat(master->audit, rank);
    if (!retire(master, rank, &cause, error))
        return false;
    report(master->link->reporter, WARNING, "%s; that rank gets no %swork", cause.message,
           cause.code == EXIT_DISAGREEMENT ? "" : "more ");
    return true;
}

static bool follow_audit(struct master *master, struct error *error) {
    struct audit *const audit = master->audit;
    const struct shard shard = master->assignment->shard;
    const uint32_t *const wanted = ITEMS(audit->wanted, uint32_t);
    for (size_t i = 0; i < ITEM_COUNT(audit->wanted, uint32_t); i++)
        if (wanted[i] % shard.count == shard.index &&
            !schedule_again(&master->schedule, wanted[i], error))
            return false;
    // While there are fresh units every rank is busy, and will be back for more.
    master->deal_to_all |= audit->wanted.size && master->schedule.given == master->schedule.count;
    audit->wanted.size = 0;
    for (int rank = 0; audit->any_barred && rank < master->link->ranks; rank++) {
        static const struct error cause = {
            EXIT_DISAGREEMENT, "no worker is left that can be trusted; resume on another machine"};
        if (audit->seats[rank].barred && !master->ranks[rank].retired &&
            !retire(master, rank, &cause, error))
            return false;
    }
    audit->any_barred = false;
    return true;
}

static bool enlist(struct master *master, int rank, int threads, const struct phrase *identity,
                   struct error *error) {
    const struct short_text commit = field_of(identity->text, "commit");
    if (strcmp(commit.text, as_value(program_commit()).text) != 0)
        report(master->link->reporter, WARNING,
               "rank %d on %s was built from commit %s, and rank 0 from %s", rank,
               field_of(identity->text, "host").text, commit.text, program_commit());
    master->overdue &= !master->ranks[rank].awaited;
    if (master->assignment->statistics)
        master->assignment->statistics[rank] =
            (struct rank_statistics){.host = field_of(identity->text, "host"),
                                     .kernel = field_of(identity->text, "kernel"),
                                     .threads = threads};
    master->schedule.ranks[rank].threads = threads;
    master->ending->ranks++;
    master->ending->threads += threads;
    master->deal_to_all |= master->audit->unheard == 1;
    return audit_seat(master->audit, rank, identity->text, error) && follow_audit(master, error) &&
           top_up(master, rank, error);
}

static bool accept_records(struct master *master, int rank, const uint64_t *words, size_t count,
                           struct error *error) {
    const struct plan *const plan = &master->assignment->job.plan;
    const size_t each = record_words(plan);
    for (size_t at = 0; at + each <= count && !master->ranks[rank].retired; at += each) {
        struct record record;
        unpack_record(plan, words + at, &record);
        if (record.unit >= plan->units || !master->schedule.ranks[rank].held)
            return FAIL(error, EXIT_SYSTEM, "rank %d sent a garbled message", rank);
        const double seconds = (double)record.microseconds / 1e6;
        master->longest_unit = fmax(master->longest_unit, seconds);
        master->overdue &= !master->ranks[rank].awaited;
        if (master->assignment->statistics) {
            master->assignment->statistics[rank].units++;
            master->assignment->statistics[rank].core_seconds += seconds;
        }
        schedule_finish(&master->schedule, rank, record.unit, seconds);
        if (!audit_record(master->audit, rank, &record, error) || !follow_audit(master, error))
            return false;
    }
    if (count)
        master->last_record = wall_seconds();
    return top_up(master, rank, error);
}

static bool handle(struct master *master, const struct message *message, struct error *error) {
    const int rank = message->peer;
    struct error cause;
    if (message->tag == TAG_SIGNAL)
        master->ending->stopped_by = stop_signal_name((int)message->words[0]);
    if (master->ranks[rank].retired ||
        (message->tag != TAG_DEAD && message->job != master->job_number))
        return true;
    if (message->tag == TAG_RECORDS)
        return accept_records(master, rank, message->words, message->length, error);
    if (message->tag == TAG_READY) {
        int threads;
        struct phrase identity;
        unpack_ready(message, &threads, &identity);
        return enlist(master, rank, threads, &identity, error);
    }
    if (message->tag == TAG_DEAD)
        set_error(&cause, EXIT_SYSTEM, "rank %d has died, and its units go to others", rank);
    else
        unpack_error(message, &cause);
    return survive(master, rank, cause, error);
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
    struct error cause;
    const bool healthy = crew_collect(master->crew, nap, &master->records, &cause);
    if (!accept_records(master, 0, ITEMS(master->records, uint64_t),
                        ITEM_COUNT(master->records, uint64_t), error))
        return false;
    if (!healthy && master->link->ranks > 1)
        blame_rank(master->link, &cause);
    return healthy || master->ranks[0].retired || survive(master, 0, cause, error);
}

static bool tell_ranks(const struct master *master, struct message *message, struct error *error) {
    message->job = master->job_number;
    for (message->peer = 1; message->peer < master->link->ranks; message->peer++)
        if (!master->link->send(master->link->channel, message, error))
            return false;
    return true;
}

static bool keep_ranks_going(struct master *master, struct error *error) {
    if (master->deal_to_all || is_quiet(master))
        for (int rank = 0; rank < master->link->ranks; rank++)
            if (!top_up(master, rank, error))
                return false;
    master->deal_to_all = false;
    const int patience = master->assignment->job.patience;
    if (!patience || wall_seconds() < master->next_pulse)
        return true;
    master->next_pulse = wall_seconds() + (double)patience / PULSES_PER_PATIENCE;
    return tell_ranks(master, &(struct message){.tag = TAG_PULSE}, error);
}

static bool start(struct master *master, struct error *error) {
    const struct assignment *const assignment = master->assignment;
    master->crew = crew_start(&assignment->job, master->link, error);
    if (!master->crew) {
        if (error->code != EXIT_DISAGREEMENT)
            return false;
        blame_rank(master->link, error);
        if (!survive(master, 0, *error, error))
            return false;
    }
    struct message message;
    pack_job(&assignment->job, &message);
    const int threads = master->crew ? crew_threads(master->crew) : 0;
    if (!assignment->on_start(assignment->context, threads, error) ||
        !tell_ranks(master, &message, error))
        return false;
    master->last_record = wall_seconds();
    if (!master->crew)
        return true;
    const struct phrase identity = crew_identity(master->crew);
    return enlist(master, 0, threads, &identity, error);
}

static bool direct(struct master *master, struct error *error) {
    const struct assignment *const assignment = master->assignment;
    struct ending *const ending = master->ending;
    const double nap = master->link->ranks > 1 ? NAP_WITH_RANKS : NAP_ALONE;
    bool more_waiting = false;
    while (master->schedule.pending) {
        if (stop_signal())
            ending->stopped_by = stop_signal_name(stop_signal());
        else if (wall_seconds() >= assignment->deadline)
            ending->stopped_by = "the time limit";
        else if (assignment->cancel && atomic_load(assignment->cancel))
            ending->stopped_by = "the caller";
        if (ending->stopped_by)
            return true;
        if (!hear_crew(master, more_waiting ? 0 : nap, error) ||
            !hear_ranks(master, &more_waiting, error) || !keep_ranks_going(master, error) ||
            !assignment->on_tick(assignment->context, master->schedule.pending, error))
            return false;
    }
    return true;
}

bool run_master(struct link *link, const struct assignment *assignment, struct ending *ending,
                struct error *error) {
    *ending = (struct ending){0};
    struct master master = {.link = link,
                            .assignment = assignment,
                            .audit = assignment->audit,
                            .ending = ending,
                            .job_number = ++link->jobs_started,
                            .ranks = calloc((size_t)link->ranks, sizeof(struct rank_state))};
    bool ok = (master.ranks || FAIL_MEMORY(error)) &&
              schedule_create(&master.schedule, assignment->units, assignment->unit_count,
                              assignment->job.plan.units, link->ranks, error);
    master.schedule.suits = suits;
    master.schedule.context = &master;
    const double started = wall_seconds();
    ok = ok && start(&master, error) && direct(&master, error);
    ending->seconds = wall_seconds() - started;
    ending->useful_core_seconds = master.schedule.seconds;
    assignment->on_end(assignment->context);
    struct error later;
    const bool halted =
        tell_ranks(&master, &(struct message){.tag = TAG_HALT}, ok ? error : &later);
    crew_stop(master.crew);
    buffer_free(&master.records.buffer);
    schedule_destroy(&master.schedule);
    free(master.ranks);
    return ok && halted;
}
