// Linked into sqmpi-rigged with rigged.c. These variables put a machine of the test's choosing in
// place of the real one, whose speed and cores no test may depend on. They go with any fault.
//
//   RIGGED_TICKING    the clock stands still, except that each unit which this process counts takes
//                     a second. So --max-time is a number of units.
//   RIGGED_TOGETHER   no unit is dealt until every rank has joined or failed
//   RIGGED_CORES      the process may run on so many cores, its parent on RIGGED_PARENTS_CORES, and
//                     no control group rations them
#include "base/clock.h"
#include "base/host.h"
#include "proof/audit.h"
#include "run/crew.h"
#include "run/schedule.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__typeof__(wall_seconds) __real_wall_seconds, __wrap_wall_seconds;
__typeof__(crew_start) __real_crew_start, __wrap_crew_start;
__typeof__(crew_collect) __real_crew_collect, __wrap_crew_collect;
__typeof__(audit_start) __real_audit_start, __wrap_audit_start;
__typeof__(schedule_deal) __real_schedule_deal, __wrap_schedule_deal;
__typeof__(sched_getaffinity) __real_sched_getaffinity, __wrap_sched_getaffinity;
__typeof__(sched_setaffinity) __real_sched_setaffinity, __wrap_sched_setaffinity;
__typeof__(fopen) __real_fopen64, __wrap_fopen64;

// The real functions' arguments have no room for the made-up machine, so it is kept here.
static struct {
    atomic_size_t ticks;
    size_t record_bytes;
    const struct audit *audit;
    int cores_taken;
} machine;

// A nap ends at a time of the kernel's clock, so it must be given the real time.
static _Thread_local bool napping;

double __wrap_wall_seconds(void) {
    return getenv("RIGGED_TICKING") && !napping ? (double)machine.ticks : __real_wall_seconds();
}

struct crew *__wrap_crew_start(const struct job *job, const struct link *link,
                               struct error *error) {
    machine.record_bytes = record_words(&job->plan) * sizeof(uint64_t);
    return __real_crew_start(job, link, error);
}

bool __wrap_crew_collect(struct crew *crew, double seconds, struct bytes *records,
                         struct error *error) {
    napping = true;
    const bool healthy = __real_crew_collect(crew, seconds, records, error);
    napping = false;
    machine.ticks += records->size / machine.record_bytes;
    return healthy;
}

bool __wrap_audit_start(struct audit *audit, struct error *error) {
    machine.audit = audit;
    return __real_audit_start(audit, error);
}

bool __wrap_schedule_deal(struct schedule *schedule, int rank, uint64_t *units, size_t most,
                          size_t *dealt, struct error *error) {
    const bool early = getenv("RIGGED_TOGETHER") && machine.audit->unheard > 0;
    return __real_schedule_deal(schedule, rank, units, early ? 0 : most, dealt, error);
}

int __wrap_sched_getaffinity(pid_t pid, size_t size, cpu_set_t *mask) {
    if (!getenv("RIGGED_CORES"))
        return __real_sched_getaffinity(pid, size, mask);
    const int own = machine.cores_taken ? machine.cores_taken : environment_number("RIGGED_CORES");
    const int cores = pid ? environment_number("RIGGED_PARENTS_CORES") : own;
    CPU_ZERO_S(size, mask);
    for (size_t core = 0; core < (size_t)cores; core++)
        CPU_SET_S(2 * core + 1, size, mask); // with gaps, and without core 0
    return 0;
}

int __wrap_sched_setaffinity(pid_t pid, size_t size, const cpu_set_t *mask) {
    if (!getenv("RIGGED_CORES"))
        return __real_sched_setaffinity(pid, size, mask);
    machine.cores_taken = CPU_COUNT_S(size, mask);
    return 0;
}

FILE *__wrap_fopen64(const char *restrict path, const char *restrict mode) {
    const bool hidden = getenv("RIGGED_CORES") && strcmp(path, "/proc/self/cgroup") == 0;
    return __real_fopen64(hidden ? "/dev/null" : path, mode);
}
