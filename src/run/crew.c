// The main thread puts unit numbers in `queue`, and takes finished units from `records`. Each
// worker thread has a counter of its own, and holds the one mutex only to take a unit or hand one
// in.
//
// Locking an initialised mutex of the default kind cannot fail, so those calls are not checked.
#include "run/crew.h"

#include "base/clock.h"
#include "base/host.h"
#include "method/registry.h"
#include "proof/known_answers.h"
#include "run/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_BYTES = 1 << 20 };

struct crew {
    struct job job;
    const struct kernel *kernel;
    atomic_bool cancel;
    pthread_mutex_t mutex; // guards the rest
    pthread_cond_t has_units, has_records;
    struct bytes queue, records;
    size_t queue_taken; // the bytes at the queue's front that threads have taken already
    bool out_of_memory;
    int thread_count;
    pthread_t threads[];
};

// False once the crew is stopping.
static bool take_unit(struct crew *crew, uint32_t *unit) {
    pthread_mutex_lock(&crew->mutex);
    while (crew->queue_taken == crew->queue.size && !atomic_load(&crew->cancel))
        pthread_cond_wait(&crew->has_units, &crew->mutex);
    const bool taken = !atomic_load(&crew->cancel);
    if (taken) {
        const uint64_t *const queue = ITEMS(crew->queue, uint64_t);
        *unit = (uint32_t)queue[crew->queue_taken / sizeof *queue];
        crew->queue_taken += sizeof *queue;
    }
    pthread_mutex_unlock(&crew->mutex);
    return taken;
}

// Hands a finished unit to the main thread; or, with NULL, tells it that memory ran out.
static void hand_in(struct crew *crew, const struct record *record) {
    uint64_t words[MESSAGE_WORDS];
    if (record)
        pack_record(&crew->job.plan, record, words);
    pthread_mutex_lock(&crew->mutex);
    if (!record ||
        !bytes_append(&crew->records, words, record_words(&crew->job.plan) * sizeof *words))
        crew->out_of_memory = true;
    pthread_mutex_unlock(&crew->mutex);
    pthread_cond_signal(&crew->has_records);
}

static void *work(void *argument) {
    struct crew *const crew = argument;
    const struct plan *const plan = &crew->job.plan;
    const struct counter *const counter = counter_of(plan->scheme.method, crew->job.plain);
    void *const state = counter->create(
        &(struct counter_setup){&plan->problem, &crew->cancel, plan->scheme, crew->kernel, false});
    bool enough_memory = state;
    for (struct record record; enough_memory && take_unit(crew, &record.unit);) {
        enough_memory = count_unit(plan, counter, state, &crew->cancel, &record);
        if (enough_memory && !atomic_load(&crew->cancel))
            hand_in(crew, &record);
    }
    if (state)
        counter->destroy(state);
    if (!enough_memory)
        hand_in(crew, NULL);
    return NULL;
}

static double worker_memory(const struct job *job) {
    const struct counter *const counter = counter_of(job->plan.scheme.method, job->plain);
    return (double)counter->memory_needed(&job->plan.problem);
}

// Two limits apply: the node's, which all its ranks share, and this process's own.
static bool fits_in_memory(const struct job *job, int threads, int ranks_on_node,
                           struct error *error) {
    const double each = worker_memory(job);
    const bool node_is_tighter = node_memory() / (uint64_t)ranks_on_node < process_memory();
    const double limit = (double)(node_is_tighter ? node_memory() : process_memory());
    const int workers = node_is_tighter ? threads * ranks_on_node : threads;
    return each * workers <= limit ||
           FAIL(error, EXIT_SYSTEM,
                "not enough memory: counting %s by %s needs about %s for each worker, and there is "
                "%s for %d%s",
                describe_problem(&job->plan.problem).text, job->plan.scheme.method->name,
                describe_bytes(each).text, describe_bytes(limit).text, workers,
                each <= limit ? "; use fewer ranks or threads on each node" : "");
}

static struct crew *create(const struct job *job, const struct kernel *kernel, int threads) {
    struct crew *const crew = calloc(1, sizeof *crew + (size_t)threads * sizeof(pthread_t));
    if (!crew)
        return NULL;
    crew->job = *job;
    crew->kernel = kernel;
    pthread_condattr_t steady;
    if (pthread_condattr_init(&steady) == 0 &&
        pthread_condattr_setclock(&steady, CLOCK_MONOTONIC) == 0 &&
        pthread_mutex_init(&crew->mutex, NULL) == 0 &&
        pthread_cond_init(&crew->has_units, NULL) == 0 &&
        pthread_cond_init(&crew->has_records, &steady) == 0)
        return crew;
    free(crew);
    return NULL;
}

// Returns an errno.
static int start_threads(struct crew *crew, int threads) {
    pthread_attr_t attributes;
    int cause = pthread_attr_init(&attributes);
    if (cause)
        return cause;
    cause = pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (!cause && crew->thread_count < threads) {
        cause = pthread_create(&crew->threads[crew->thread_count], &attributes, work, crew);
        crew->thread_count += !cause;
    }
    pthread_attr_destroy(&attributes);
    return cause;
}

struct crew *crew_start(const struct job *job, const struct link *link, struct error *error) {
    const int threads = choose_threads(job, link);
    const struct kernel *const kernel = choose_kernel(job->isa, error);
    if (!kernel || !fits_in_memory(job, threads, link->ranks_on_node, error) ||
        (!job->plain && !check_before_work(&job->plan, kernel, error)))
        return NULL;
    struct crew *const crew = create(job, kernel, threads);
    const int cause = crew ? start_threads(crew, threads) : ENOMEM;
    if (!cause)
        return crew;
    set_error(error, EXIT_SYSTEM, "cannot start %d threads: %s", threads, strerror(cause));
    crew_stop(crew);
    return NULL;
}

int crew_threads(const struct crew *crew) { return crew->thread_count; }

struct phrase crew_identity(const struct crew *crew) {
    return identity_of(&crew->job, crew->kernel);
}

bool crew_give(struct crew *crew, const uint64_t *units, size_t count, struct error *error) {
    pthread_mutex_lock(&crew->mutex);
    // Drop the units that have been taken, so that the queue does not grow without end.
    char *const queue = ITEMS(crew->queue, char);
    crew->queue.size -= crew->queue_taken;
    if (crew->queue_taken)
        memmove(queue, queue + crew->queue_taken, crew->queue.size);
    crew->queue_taken = 0;
    const bool queued = bytes_append(&crew->queue, units, count * sizeof *units);
    pthread_mutex_unlock(&crew->mutex);
    pthread_cond_broadcast(&crew->has_units);
    return queued || FAIL_MEMORY(error);
}

bool crew_collect(struct crew *crew, double seconds, struct bytes *records, struct error *error) {
    const struct timespec until = to_timespec(wall_seconds() + seconds);
    pthread_mutex_lock(&crew->mutex);
    if (!crew->records.size && !crew->out_of_memory && seconds > 0)
        pthread_cond_timedwait(&crew->has_records, &crew->mutex, &until);
    // The caller's old buffer becomes the crew's empty one, so nothing is copied or allocated.
    const struct bytes finished = crew->records;
    crew->records = (struct bytes){records->buffer, 0};
    *records = finished;
    const bool out_of_memory = crew->out_of_memory;
    pthread_mutex_unlock(&crew->mutex);
    return !out_of_memory || FAIL(error, EXIT_SYSTEM, "out of memory: a worker may need about %s",
                                  describe_bytes(worker_memory(&crew->job)).text);
}

void crew_stop(struct crew *crew) {
    if (!crew)
        return;
    pthread_mutex_lock(&crew->mutex);
    atomic_store(&crew->cancel, true);
    pthread_mutex_unlock(&crew->mutex);
    pthread_cond_broadcast(&crew->has_units);
    for (int i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->has_units);
    pthread_cond_destroy(&crew->has_records);
    pthread_mutex_destroy(&crew->mutex);
    buffer_free(&crew->queue.buffer);
    buffer_free(&crew->records.buffer);
    free(crew);
}
