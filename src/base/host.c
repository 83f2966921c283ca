#include "base/host.h"

#include "base/text.h"
#include "base/u128.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

int allowed_cores(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

static uint64_t limit_in_file(const char *root, const char *group, const char *name) {
    char path[PATH_MAX] = "", line[64];
    FILE *const file = APPEND(path, "%s%s/%s", root, group, name) ? fopen(path, "re") : NULL;
    if (!file)
        return UINT64_MAX;
    const char *cursor = fgets(line, sizeof line, file);
    u128 limit = UINT64_MAX;
    const bool found = cursor && scan_decimal(&cursor, &limit) && limit < UINT64_MAX;
    (void)fclose(file);
    return found ? (uint64_t)limit : UINT64_MAX;
}

// Slurm sets the limit on a group above the task's own.
static uint64_t limit_along(const char *root, char *group, const char *name) {
    uint64_t limit = limit_in_file(root, group, name);
    for (char *slash; (slash = strrchr(group, '/'));) {
        *slash = '\0';
        limit = least(limit, limit_in_file(root, group, name));
    }
    return limit;
}

static uint64_t cgroup_memory(void) {
    uint64_t limit = UINT64_MAX;
    FILE *const groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return limit;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        char *const version_1 = strstr(line, ":memory:");
        if (strncmp(line, "0::", 3) == 0)
            limit = least(limit, limit_along("/sys/fs/cgroup", line + 3, "memory.max"));
        else if (version_1)
            limit =
                least(limit, limit_along("/sys/fs/cgroup/memory", strchr(version_1 + 1, ':') + 1,
                                         "memory.limit_in_bytes"));
    }
    (void)fclose(groups);
    return limit;
}

uint64_t node_memory(void) {
    const long pages = sysconf(_SC_PHYS_PAGES), page_size = sysconf(_SC_PAGESIZE);
    const uint64_t ram =
        pages > 0 && page_size > 0 ? (uint64_t)pages * (uint64_t)page_size : UINT64_MAX;
    return least(ram, cgroup_memory());
}

uint64_t process_memory(void) {
    struct rlimit space, data;
    if (getrlimit(RLIMIT_AS, &space) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return UINT64_MAX;
    return least(space.rlim_cur, data.rlim_cur);
}
