#include "base/host.h"

#include "base/text.h"
#include "base/u128.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

int environment_number(const char *variable) {
    const char *text = getenv(variable);
    u128 value;
    return text && scan_decimal(&text, &value) && value <= INT_MAX ? (int)value : 0;
}

// A file's first or second number. UINT64_MAX stands for all else, such as "max" and "-1".
static uint64_t number_in_file(const char *folder, const char *name, bool second) {
    char path[PATH_MAX] = "", line[64];
    FILE *const file = APPEND(path, "%s/%s", folder, name) ? fopen(path, "re") : NULL;
    if (!file)
        return UINT64_MAX;
    const char *cursor = fgets(line, sizeof line, file);
    (void)fclose(file);
    if (cursor && second) {
        cursor += strcspn(cursor, " ");
        cursor += strspn(cursor, " ");
    }
    u128 value;
    return cursor && scan_decimal(&cursor, &value) && value < UINT64_MAX ? (uint64_t)value
                                                                         : UINT64_MAX;
}

// What one control group's folder allows, in either version's files.
typedef uint64_t limit_fn(const char *folder);

static uint64_t memory_limit(const char *folder) {
    return least(number_in_file(folder, "memory.max", false),
                 number_in_file(folder, "memory.limit_in_bytes", false));
}

static uint64_t whole_cores(uint64_t quota, uint64_t period) {
    if (quota == UINT64_MAX || period == UINT64_MAX || !quota || !period)
        return UINT64_MAX;
    return (quota - 1) / period + 1;
}

static uint64_t core_limit(const char *folder) {
    return least(whole_cores(number_in_file(folder, "cpu.max", false),
                             number_in_file(folder, "cpu.max", true)),
                 whole_cores(number_in_file(folder, "cpu.cfs_quota_us", false),
                             number_in_file(folder, "cpu.cfs_period_us", false)));
}

// Slurm sets the limit on a group above the task's own, and a container sees its own at the root.
static uint64_t limit_along(const char *root, const char *hierarchy, char *group,
                            limit_fn *limit_in) {
    uint64_t limit = UINT64_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX] = "";
        if (APPEND(folder, "%s/sys/fs/cgroup/%s%s", root, hierarchy, group))
            limit = least(limit, limit_in(folder));
    }
    return limit;
}

// A line is "NUMBER:CONTROLLERS:GROUP". Version 1 lists controllers, and version 2 has none.
static uint64_t cgroup_limit(const char *root, const char *controller, limit_fn *limit_in) {
    uint64_t limit = UINT64_MAX;
    char path[PATH_MAX] = "";
    FILE *const groups = APPEND(path, "%s/proc/self/cgroup", root) ? fopen(path, "re") : NULL;
    if (!groups)
        return limit;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        char *rest = line;
        (void)strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *const group = strsep(&rest, "\n");
        if (group && !*controllers)
            limit = least(limit, limit_along(root, "", group, limit_in));
        while (group && controllers)
            if (strcmp(strsep(&controllers, ","), controller) == 0)
                limit = least(limit, limit_along(root, controller, group, limit_in));
    }
    (void)fclose(groups);
    return limit;
}

uint64_t cgroup_cores(const char *root) { return cgroup_limit(root, "cpu", core_limit); }

uint64_t cgroup_memory(const char *root) { return cgroup_limit(root, "memory", memory_limit); }

int allowed_cores(void) {
    cpu_set_t mask;
    const long cores = sched_getaffinity(0, sizeof mask, &mask) == 0
                           ? CPU_COUNT(&mask)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)least((uint64_t)cores, cgroup_cores("")) : 1;
}

bool take_cores_of_parent(void) {
    cpu_set_t parents;
    return sched_getaffinity(getppid(), sizeof parents, &parents) == 0 &&
           sched_setaffinity(0, sizeof parents, &parents) == 0;
}

uint64_t node_memory(void) {
    const long pages = sysconf(_SC_PHYS_PAGES), page_size = sysconf(_SC_PAGESIZE);
    const uint64_t ram =
        pages > 0 && page_size > 0 ? (uint64_t)pages * (uint64_t)page_size : UINT64_MAX;
    return least(ram, cgroup_memory(""));
}

uint64_t process_memory(void) {
    struct rlimit space, data;
    if (getrlimit(RLIMIT_AS, &space) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return UINT64_MAX;
    return least(space.rlim_cur, data.rlim_cur);
}
