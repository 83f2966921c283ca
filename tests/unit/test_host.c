// The limits of control groups, read from trees like those that Docker and Slurm make.
#include "support.h"

#include "base/host.h"
#include "base/text.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NONE UINT64_MAX
#define DOCKER_1 "12:cpuset:/x\n4:memory:/docker/1\n3:cpu,cpuacct:/docker/1"

static const struct {
    const char *groups;
    const char *files[3][2];
    uint64_t cores, memory;
} systems[] = {
    {"0::/", {{NULL}}, NONE, NONE},
    {"0::/", {{"cpu.max", "max 100000"}, {"memory.max", "max"}}, NONE, NONE},
    {"0::/", {{"cpu.max", "200000 100000"}, {"memory.max", "1048576"}}, 2, 1048576},
    {"0::/", {{"cpu.max", "250000 100000"}}, 3, NONE},
    {"0::/", {{"cpu.max", "1000 0"}}, NONE, NONE},
    {"0::/job/step",
     {{"job/step/cpu.max", "400000 100000"},
      {"job/cpu.max", "20000 100000"},
      {"job/memory.max", "7"}},
     1,
     7},
    {"0::/job", {{"other/cpu.max", "100000 100000"}}, NONE, NONE},
    {DOCKER_1, {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}, NONE, NONE},
    {DOCKER_1,
     {{"cpu/cpu.cfs_quota_us", "200000"},
      {"cpu/cpu.cfs_period_us", "50000"},
      {"memory/docker/1/memory.limit_in_bytes", "9"}},
     4,
     9},
    {"garbage\n\n:\n0:", {{"cpu.max", "100000 100000"}}, NONE, NONE},
};

static void write_file(const char *root, const char *folder, const char *name, const char *text) {
    char path[PATH_MAX] = "";
    APPEND(path, "%s/%s/%s", root, folder, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        (void)mkdir(path, 0700); // it may be there already
    }
    FILE *const file = fopen(path, "w");
    ck_assert(file && fprintf(file, "%s\n", text) > 0 && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

START_TEST(limits_are_the_least_along_the_way_to_the_root) {
    char root[] = "/tmp/sqmpi-test-XXXXXX";
    ck_assert(mkdtemp(root));
    write_file(root, "proc/self", "cgroup", systems[_i].groups);
    for (int i = 0; i < 3 && systems[_i].files[i][0]; i++)
        write_file(root, "sys/fs/cgroup", systems[_i].files[i][0], systems[_i].files[i][1]);
    const uint64_t cores = cgroup_cores(root), memory = cgroup_memory(root);
    ck_assert_int_eq(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    ck_assert_uint_eq(cores, systems[_i].cores);
    ck_assert_uint_eq(memory, systems[_i].memory);
    ck_assert_uint_eq(cgroup_cores(root), NONE); // as where /proc is not mounted
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, limits_are_the_least_along_the_way_to_the_root, 0,
                        sizeof systems / sizeof *systems);
}
