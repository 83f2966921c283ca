// Variables outlive the launcher that set them. A shell from `srun --pty` has those of a job step,
// and so has every batch job that is submitted from it. Believing them there would wait for ranks
// that do not exist, and doubting them in a real step would have every rank count everything.
#include "cluster/launcher.h"

#include "base/host.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_terminal(void) {
    const int fd = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return fd >= 0 && close(fd) == 0;
}

// Slurm runs a copy of the batch script, always under one name.
static bool is_batch_script(int process) {
    static const char name[] = "/slurm_script";
    char path[64] = "", command[4096];
    APPEND(path, "/proc/%d/cmdline", process);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const ssize_t length = read(fd, command, sizeof command);
    (void)close(fd);
    return length > 0 && memmem(command, (size_t)length, name, sizeof name);
}

// Whether this process is the task of a job step, or is run by a script that is.
static bool is_slurm_task(void) {
    const int task = environment_number("SLURM_TASK_PID");
    if (!getenv("SLURM_STEP_NUM_TASKS") || is_batch_script(task))
        return false;
    // A step that is started from a terminal's shell inherits the port, but has no terminal.
    return !getenv("SLURM_PTY_PORT") || task == getpid() || (task && !has_terminal());
}

// Whether a PMI server is at the other end of a descriptor. A batch job inherits only its number.
static bool has_pmi_socket(void) {
    struct stat status;
    const int fd = environment_number("PMI_FD");
    return fd > STDERR_FILENO && fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode);
}

static struct launcher described_by(const char *name, const char *ranks, const char *rank) {
    return (struct launcher){name, environment_number(ranks), environment_number(rank)};
}

struct launcher detect_launcher(void) {
    // The innermost launcher first, by signs that Slurm never leaves behind.
    if (getenv("OMPI_COMM_WORLD_SIZE"))
        return described_by("mpirun", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK");
    if (getenv("PMI_ID")) // Hydra's -pmi-port, which gives no size
        return (struct launcher){"mpiexec", 0, environment_number("PMI_ID")};
    if (getenv("PRTE_LAUNCHED"))
        return (struct launcher){"mpiexec", 0, environment_number("PMIX_RANK")};
    const struct launcher by_pmi = described_by("mpiexec", "PMI_SIZE", "PMI_RANK");
    if (getenv("MPI_LOCALNRANKS") || getenv("PALS_RANKID")) // Hydra, or Cray's mpiexec
        return by_pmi;

    const bool in_slurm = getenv("SLURM_JOB_ID") || getenv("SLURM_STEP_NUM_TASKS");
    const struct launcher srun = described_by("srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID");
    if (has_pmi_socket() && by_pmi.ranks != srun.ranks) // another launcher, inside the job
        return by_pmi;
    if (in_slurm)
        return is_slurm_task() ? srun : (struct launcher){0};
    return getenv("PMI_SIZE") || getenv("PMI_RANK") || getenv("PMIX_RANK") ? by_pmi
                                                                           : (struct launcher){0};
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
