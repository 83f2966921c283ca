#include "cluster/launcher.h"

#include "base/text.h"
#include "base/u128.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int number_in(const char *variable) {
    const char *text = getenv(variable);
    u128 value;
    return text && scan_decimal(&text, &value) && value <= INT_MAX ? (int)value : 0;
}

struct launcher detect_launcher(void) {
    // The innermost launcher first. SLURM_NTASKS is no sign: a plain batch shell has it too.
    static const struct {
        const char *name, *ranks, *rank;
    } signs[] = {
        {"mpirun", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"},
        {"mpiexec", "PMI_SIZE", "PMI_RANK"},
        {"srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID"},
    };
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (getenv(signs[i].ranks))
            return (struct launcher){signs[i].name, number_in(signs[i].ranks),
                                     number_in(signs[i].rank)};
    return (struct launcher){.name = getenv("PMIX_RANK") || getenv("PMI_RANK") ? "mpiexec" : NULL};
}

bool reaches_terminal(const struct launcher *launcher, int fd) {
    if (!launcher->name)
        return isatty(fd);
    char path[64] = "", target[64] = "";
    APPEND(path, "/proc/%d/fd/%d", (int)getppid(), fd);
    return readlink(path, target, sizeof target - 1) > 0 &&
           (strncmp(target, "/dev/pts/", strlen("/dev/pts/")) == 0 ||
            strncmp(target, "/dev/tty", strlen("/dev/tty")) == 0);
}
