// sqmpi count
#include "cli/counting.h"

bool count_command(struct cli *cli, struct error *error) {
    struct range range;
    return read_range(cli, &count_question, 1, &range, error) &&
           check_counting_options(cli, range, &count_question, error) &&
           count_range(cli, range, &count_question, error);
}
