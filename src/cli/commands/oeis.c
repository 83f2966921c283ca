// sqmpi oeis
#include "cli/output.h"
#include "cli/terms.h"
#include "problem/published.h"

#include <ctype.h>

// How far an entry goes, as far as our copy tells.
struct sequence_extent {
    int last_listed, last_on_record; // indices; the second counts announced terms too
    int last_board;                  // that is known, if a formula is left aside
    int next_board;                  // the first beyond that one that has a term
    bool next_in_reach;
};

static struct sequence_extent extent_of(const struct sequence *sequence) {
    struct sequence_extent extent = {.last_listed = last_listed_index(sequence)};
    extent.last_on_record = extent.last_listed;
    while (published_term(sequence, extent.last_on_record + 1).known)
        extent.last_on_record++;
    extent.last_board = board_of_index(sequence, extent.last_on_record);
    if (sequence->known_to != BY_FORMULA && sequence->known_to > extent.last_board)
        extent.last_board = sequence->known_to;
    const struct row row = row_of_board(sequence, extent.last_board);
    extent.next_board = board_of_index(sequence, row.first_index + row.length);
    extent.next_in_reach = extent.next_board <= largest_board_of(sequence);
    return extent;
}

static bool print_json(struct cli *cli, const struct sequence *sequence, struct error *error) {
    const struct sequence_extent extent = extent_of(sequence);
    struct json json = json_for(cli);
    json_text(&json, "sequence", sequence->name);
    json_text(&json, "description", describe_sequence(sequence).text);
    json_text(&json, "piece", piece_name(sequence->piece).text);
    json_text(&json, "board", board_name(sequence->board));
    json_integer(&json, "offset", (uint64_t)sequence->offset);
    json_integer(&json, "last_index", (uint64_t)extent.last_listed);
    json_count(&json, "last_term", published_term(sequence, extent.last_listed).count);
    json_flag(&json, "formula", sequence->known_to == BY_FORMULA);
    json_integer(&json, "first_n", (uint64_t)board_of_index(sequence, sequence->offset));
    json_integer(&json, "last_n", (uint64_t)extent.last_board);
    json_integer(&json, "next_n", (uint64_t)extent.next_board);
    json_integer(&json, "largest_n", (uint64_t)largest_board_of(sequence));
    return emit_json(cli, &json, error);
}

static bool print_line(struct cli *cli, const struct sequence *sequence, struct error *error) {
    return emit(cli, error, "%s  %-48s  %s to n = %d\n", sequence->name,
                describe_sequence(sequence).text,
                sequence->known_to == BY_FORMULA ? "formula; listed" : "known",
                extent_of(sequence).last_board);
}

static bool print_entry(struct cli *cli, const struct sequence *sequence, struct error *error) {
    static const char *const indexings[] = {
        [BY_BOARD] = "a(n) is of the n x n board",
        [BY_ODD_BOARD] = "a(i) is of the n x n board with n = 2i + 1",
        [BY_EVEN_BOARD] = "a(i) is of the n x n board with n = 2i",
        [BY_ROWS_FROM_0] = "a triangle by rows; row n is of the n x n board, and has k = 0 to n",
        [BY_ROWS_FROM_1] = "a triangle by rows; row n is of the n x n board, and has k = 1 to n",
    };
    const struct sequence_extent extent = extent_of(sequence);
    char text[2048] = "";
    APPEND(text, "sequence    OEIS %s\ncounts      %s\nindexing    %s\n", sequence->name,
           describe_sequence(sequence).text, indexings[sequence->indexing]);
    APPEND(text, "terms       a(%d) to a(%d), of the boards %d to %d\n", sequence->offset,
           extent.last_listed, board_of_index(sequence, sequence->offset),
           board_of_index(sequence, extent.last_listed));
    for (int index = extent.last_listed; index <= extent.last_on_record; index++) {
        const struct published published = published_term(sequence, index);
        APPEND(text, "%s a(%d) = %s (%s)\n",
               index == extent.last_listed ? "last       " : "announced  ", index,
               decimal(published.count).digits, published.source.text);
    }
    if (sequence->known_to == BY_FORMULA)
        APPEND(text, "further     the entry has a formula, so no term is new\n");
    else if (sequence->known_to)
        APPEND(text, "further     the entry goes on to the board %d, in a file that sqmpi lacks\n",
               sequence->known_to);
    if (extent.next_in_reach)
        APPEND(text, "next        sqmpi oeis %s -n %d\n", sequence->name, extent.next_board);
    else
        APPEND(text, "next        the board %d, which is beyond sqmpi's limit of %d\n",
               extent.next_board, largest_board_of(sequence));
    return emit(cli, error, "%s", text);
}

// With no boards nothing is counted. A job script must not take the description for a result.
static bool describe(struct cli *cli, const struct sequence *sequence, struct error *error) {
    const struct options *const options = &cli->options;
    if (options->dry_run || options->checkpoint || options->shard.count || options->double_check)
        return FAIL(error, EXIT_USAGE, "N is missing: try `sqmpi oeis %s -n 1..12`",
                    sequence ? sequence->name : sequence_at(0)->name);
    bool ok = check_output(cli, NULL, error);
    if (sequence)
        return ok && (options->json ? print_json : print_entry)(cli, sequence, error);
    for (int i = 0; ok && sequence_at(i); i++)
        ok = (options->json ? print_json : print_line)(cli, sequence_at(i), error);
    return ok;
}

bool oeis_command(struct cli *cli, struct error *error) {
    const struct options *const options = &cli->options;
    const char *const name = options->operands[0];
    if (!name)
        return options->n ? FAIL(error, EXIT_USAGE,
                                 "the sequence is missing: `sqmpi oeis` lists their A-numbers")
                          : describe(cli, NULL, error);
    const struct sequence *const sequence = sequence_named(name);
    if (!sequence)
        return FAIL(error, EXIT_USAGE, "'%s' is not %s; `sqmpi oeis` lists them",
                    excerpt(name).text,
                    toupper((unsigned char)name[0]) == 'A' && isdigit((unsigned char)name[1])
                        ? "among the sequences that sqmpi can compute"
                        : "an A-number, like A051223");
    if (options->operand_count > 1 + !options->n)
        return FAIL(error, EXIT_USAGE, "unexpected argument '%s': N is already given",
                    excerpt(options->operands[1 + !options->n]).text);
    const char *const boards = options->n ? options->n : options->operands[1];
    struct range range;
    return boards ? parse_range(boards, 0, largest_board_of(sequence), &range, error) &&
                        compute_terms(cli, sequence, range, error)
                  : describe(cli, sequence, error);
}
