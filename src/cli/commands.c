#include "cli/cli.h"

static const struct command commands[COMMAND_TOTAL] = {
    [COMMAND_COUNT] = {"count", "-n N", "Count the placements. This is the default command.",
                       "sqmpi -n 16\n"
                       "sqmpi -n 8..14 --piece queen\n"
                       "sqmpi -n 14 --piece queen+rider:1,3 --board torus -k 9\n"
                       "sqmpi -n 16 --given '(1,3) (9,12)' --blocked @holes.txt\n"
                       "mpirun -np 256 sqmpi -n 24\n"
                       "sqmpi -n 24 --shard 3/100 --max-time 8h\n",
                       count_command},
    [COMMAND_CLASSES] = {"classes", "-n N", "Count the classes under the board's symmetries.",
                         "sqmpi classes -n 8 --piece queen\n"
                         "sqmpi classes -n 13 --piece queen --board torus\n"
                         "sqmpi classes -n 1..37 --by orbits-of-2\n",
                         classes_command},
    [COMMAND_CONFLICTS] =
        {"conflicts", "-n N",
         "Count the solutions by their conflicts once the board is wrapped into a torus.",
         "sqmpi conflicts -n 14\n"
         "sqmpi conflicts -n 0..14 --by largest --format bfile\n",
         conflicts_command},
    [COMMAND_OEIS] =
        {"oeis", "[A-NUMBER [-n N]]",
         "List the OEIS sequences that sqmpi can compute, describe one, or compute its "
         "terms for some boards as b-file lines.",
         "sqmpi oeis\n"
         "sqmpi oeis A051223\n"
         "sqmpi oeis A000170 -n 0..16 -o b000170.txt\n"
         "mpirun -np 256 sqmpi oeis A007705 -n 31\n",
         oeis_command},
    [COMMAND_LIST] = {"list", "-n N", "Print the placements, in lexicographic order.",
                      "sqmpi list -n 10 --format board\n"
                      "sqmpi list -n 8 --piece queen --fundamental --format svg >8.svg\n",
                      list_command},
    [COMMAND_SOLVE] = {"solve", "-n N",
                       "Prove the most pieces that fit, within 10 s by default, and draw them. It "
                       "completes given pieces, or proves that it cannot.",
                       "sqmpi solve -n 9\n"
                       "sqmpi solve -n 12 --board torus --piece queen\n"
                       "sqmpi solve -n 8 --piece queen --given 'b4 d5'\n"
                       "sqmpi solve -n 1000 --seed 7 --format columns\n",
                       solve_command},
    [COMMAND_CHECK] = {"check", "[FILE]",
                       "Say whether placements are valid: columns, pairs, chess squares, FEN, "
                       "diagrams or tables.",
                       "echo 2-4-1-3 | sqmpi check --piece queen\n"
                       "sqmpi list -n 11 --format board | sqmpi check --board torus\n"
                       "sqmpi check boards.csv --format svg >attacks.svg\n",
                       check_command},
    [COMMAND_ATTACKS] = {"attacks", "-n N ROW,COL", "Draw a piece's zone of power.",
                         "sqmpi attacks -n 7 4,4\n"
                         "sqmpi attacks -n 13 g7 --piece queen+zebra --format svg >zebra.svg\n",
                         attacks_command},
    [COMMAND_ESTIMATE] = {"estimate", "[verify] [classes|conflicts] -n N",
                          "Forecast a run's cost and its count, from a timed sample of about 10 s.",
                          "sqmpi estimate -n 24 --cores 256\n"
                          "sqmpi estimate -n 27 --max-time 10m\n"
                          "sqmpi estimate conflicts -n 22\n"
                          "sqmpi estimate classes -n 32 --by half-turn\n",
                          estimate_command},
    [COMMAND_STATUS] =
        {"status", "FILE...",
         "Show how far checkpoints have come, even live ones, and whether their plans agree.",
         "sqmpi status sqmpi-superqueen-24.ckpt.gz\n"
         "sqmpi status first.ckpt.gz second.ckpt.gz >report.txt\n",
         status_command},
    [COMMAND_MERGE] = {"merge", "-o OUT FILE...",
                       "Join checkpoints, and print the result if they cover every unit.",
                       "sqmpi merge -o all.ckpt.gz sqmpi-superqueen-24-shard-*.ckpt.gz\n",
                       merge_command},
    [COMMAND_VERIFY] = {"verify", "FILE",
                        "Recompute finished units by plain code, and name any that differ.",
                        "sqmpi verify sqmpi-superqueen-24.ckpt.gz\n"
                        "mpirun -np 256 sqmpi verify --sample 1000 all.ckpt.gz\n",
                        verify_command},
    [COMMAND_SELFTEST] = {"selftest", "", "Check every method and every kernel that this CPU has.",
                          "sqmpi selftest\n", selftest_command},
};

const struct command *command_at(enum command_id id) { return &commands[id]; }

const struct exit_meaning *exit_meanings(void) {
    static const struct exit_meaning meanings[] = {
        {EXIT_DONE, "Done."},
        {EXIT_DISAGREEMENT, "A disagreement was found, or solve --complete found no completion."},
        {EXIT_USAGE, "Bad usage or input. Nothing was changed."},
        {EXIT_SYSTEM, "MPI failed, memory is short, or a formation of solve failed its check."},
        {EXIT_IO, "Reading or writing failed."},
        {EXIT_UNFINISHED, "Stopped unfinished: run it again."},
        {EXIT_DONE, NULL},
    };
    return meanings;
}
