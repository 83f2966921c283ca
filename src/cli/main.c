// Rank 0 reads the command line and does all the talking, so every message appears once. The other
// ranks count whatever it sends them.
#include "base/clock.h"
#include "base/version.h"
#include "cli/output.h"
#include "cluster/cluster.h"
#include "cluster/flavour.h"
#include "run/signals.h"
#include "run/worker.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// A checkpoint that was opened as descriptor 2 would be written over with messages.
static bool occupy_standard_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
            return false;
    return true;
}

static bool prepare_process(const struct launcher *launcher, struct error *error) {
    // Failed writes are reported where they happen, after the work is saved.
    return (occupy_standard_streams() && signal(SIGPIPE, SIG_IGN) != SIG_ERR &&
            signal(SIGXFSZ, SIG_IGN) != SIG_ERR && (!launcher->name || stop_on_signals(error))) ||
           FAIL(error, EXIT_SYSTEM, "cannot set up signals and standard streams");
}

// With --show, it tells a job script how to launch this build.
static bool show_version(struct cli *cli, struct error *error) {
    if (!cli->options.show) {
        printf("sqmpi %s (commit %s)\n", program_version(), program_commit());
        return flush_stdout(error);
    }
    const struct flavour mpi = mpi_flavour();
    struct json json = json_for(cli);
    json_text(&json, "version", program_version());
    json_text(&json, "commit", program_commit());
    json_text(&json, "mpi", mpi.name);
    json_text(&json, "mpirun", mpi.mpirun);
    json_text(&json, "srun_mpi", mpi.slurm_plugin);
    json_flag(&json, "ulfm", mpi.has_ulfm);
    return emit_json(cli, &json, error);
}

static bool run_command(struct cli *cli, struct error *error) {
    if (cli->options.help)
        return show_help(cli, error);
    if (cli->options.version)
        return show_version(cli, error);
    cli->messenger.quiet = cli->options.quiet;
    cli->messenger.on_terminal = reaches_terminal(&cli->launcher, STDERR_FILENO);
    return command_at(cli->options.command)->run(cli, error);
}

static enum exit_code lead(struct cli *cli, int argc) {
    struct error error = {0}, later;
    bool ok = parse_options(argc, cli->argv, &cli->options, &error) && run_command(cli, &error);
    ok = close_output(cli, ok ? &error : &later) && ok;
    free(cli->options.operands);
    free(cli->options.marks);
    if (!ok && error.message[0])
        say("%s", error.message);
    return ok ? EXIT_DONE : error.code;
}

int main(int argc, char **argv) {
    struct link link;
    struct cli cli = {
        .argv = argv, .launcher = detect_launcher(), .link = &link, .started = wall_seconds()};
    struct error error = {0};
    if (!prepare_process(&cli.launcher, &error) || !cluster_join(&cli.launcher, &link, &error)) {
        if (cli.launcher.rank == 0)
            say("%s", error.message);
        else
            sleep_seconds(2); // or the launcher might kill the first before it has said why
        return (int)error.code;
    }
    const struct reporter reporter = reporter_for(&cli.messenger);
    link.reporter = &reporter;
    enum exit_code code = EXIT_DONE;
    if (link.rank == 0) {
        code = lead(&cli, argc);
    } else if (!serve_master(&link, &error)) {
        blame_rank(&link, &error);
        say("%s", error.message);
        cluster_abort((int)error.code);
    }
    cluster_leave(&link, (int)code);
    return (int)code;
}
