// sqmpi selftest
#include "cli/output.h"
#include "run/crew.h"
#include "run/known_answers.h"

enum { CASES = 2 };

// Even and odd boards take different paths, and so does each question.
static bool check_piece(enum piece piece, const struct method *method, const struct kernel *kernel,
                        struct error *error) {
    const bool backtracks = method == &backtrack_method;
    for (int odd = 0; odd < 2; odd++) {
        struct problem whole = plain_problem(12 + odd, piece);
        struct problem large = plain_problem(18 + odd, piece);
        for (int pass = 0; pass < 2 && !method->objection(&whole); pass++) {
            if (!check_whole_count(&whole, method, kernel, error) ||
                (!backtracks && !check_cases(&large, method, kernel, CASES, error)))
                return false;
            whole.question = large.question = QUESTION_CONFLICTS;
        }
    }
    return true;
}

static bool check_method(const struct method *method, const struct kernel *kernel, int *failures,
                         struct error *error) {
    struct error fault;
    const bool sound = check_piece(PIECE_SUPERQUEEN, method, kernel, &fault) &&
                       check_piece(PIECE_QUEEN, method, kernel, &fault);
    if (!sound && fault.code != EXIT_DISAGREEMENT) {
        *error = fault;
        return false;
    }
    *failures += !sound;
    printf("%-10s %-16s %s%s\n", method->name, method == &backtrack_method ? "-" : kernel->name,
           sound ? "ok" : "FAILED: ", sound ? "" : fault.message);
    return flush_stdout(error);
}

bool selftest_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    if (options->operand_count)
        return FAIL(error, EXIT_USAGE, "unexpected argument '%s': selftest takes none",
                    excerpt(options->operands[0]).text);
    if (!job_kernel(options->isa, error))
        return false;
    int failures = 0;
    for (int m = 0; method_at(m); m++)
        for (int k = 0; available_kernel(k); k++) {
            const struct kernel *const kernel = available_kernel(k);
            const bool wanted = method_at(m) == &backtrack_method // it uses no kernel
                                    ? k == 0
                                    : options->isa == ISA_AUTO || options->isa == kernel->isa;
            if (wanted && !check_method(method_at(m), kernel, &failures, error))
                return false;
        }
    return !failures ||
           FAIL(error, EXIT_DISAGREEMENT, "this build miscounts on this machine; do not use it");
}
