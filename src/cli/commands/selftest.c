// sqmpi selftest
#include "cli/output.h"
#include "method/registry.h"
#include "proof/known_answers.h"

static bool test_method(const struct method *method, const struct kernel *kernel, int *failures,
                        struct error *error) {
    struct error fault;
    const bool sound = check_method(method, kernel, &fault);
    if (!sound && fault.code != EXIT_DISAGREEMENT) {
        *error = fault;
        return false;
    }
    *failures += !sound;
    printf("%-10s %-16s %s%s\n", method->name, method->uses_kernel ? kernel->name : "-",
           sound ? "ok" : "FAILED: ", sound ? "" : fault.message);
    return flush_stdout(error);
}

bool selftest_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    if (options->operand_count)
        return FAIL(error, EXIT_USAGE, "unexpected argument '%s': selftest takes none",
                    excerpt(options->operands[0]).text);
    if (!choose_kernel(options->isa, error))
        return false;
    int failures = 0;
    for (int m = 0; method_at(m); m++)
        for (int k = 0; available_kernel(k); k++) {
            const struct kernel *const kernel = available_kernel(k);
            const bool wanted = !method_at(m)->uses_kernel
                                    ? k == 0
                                    : options->isa == ISA_AUTO || options->isa == kernel->isa;
            if (wanted && !test_method(method_at(m), kernel, &failures, error))
                return false;
        }
    return !failures ||
           FAIL(error, EXIT_DISAGREEMENT, "this build miscounts on this machine; do not use it");
}
