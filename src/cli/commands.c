#include "cli/cli.h"

static const struct command commands[COMMAND_TOTAL] = {
    [COMMAND_COUNT] = {"count", "-n N", "Count the placements. This is the default command.",
                       "sqmpi -n 16\n"
                       "sqmpi -n 8..14 --piece queen\n"
                       "mpirun -np 256 sqmpi -n 24\n"
                       "sqmpi -n 24 --shard 3/100 --max-time 8h\n",
                       count_command},
    [COMMAND_STATUS] = {"status", "FILE", "Show how far a checkpoint has come, even a live one.",
                        "sqmpi status sqmpi-superqueen-24.ckpt.gz\n", status_command},
};

const struct command *command_at(enum command_id id) { return &commands[id]; }
