// Augmenting paths, in Pothen and Fan's form: a pass visits each line once at most, and looks for a
// free partner before it takes another line's.
#include "formation/solve/matching.h"

#include <string.h>

enum { NO_LINE = -1 };

struct matching {
    const struct open_board *board;
    int other_kind;
    int partner[MOST_LINES];  // by line of either kind, or NO_LINE
    bool visited[MOST_LINES]; // in this pass, by line of the other kind
};

static bool pair_up(struct matching *matching, int line, int other) {
    matching->partner[line] = other;
    matching->partner[other] = line;
    return true;
}

// Finds the line a new partner, if need be by moving other lines to new ones.
static bool find_partner(struct matching *matching, int line) {
    const struct open_board *const board = matching->board;
    const int *const begin = list_begin(board->on_line, line);
    const int *const end = list_end(board->on_line, line);
    for (const int *square = begin; square < end; square++) {
        const int other = board->squares[*square].line[matching->other_kind];
        if (matching->partner[other] == NO_LINE)
            return pair_up(matching, line, other);
    }
    for (const int *square = begin; square < end; square++) {
        const int other = board->squares[*square].line[matching->other_kind];
        if (matching->visited[other])
            continue;
        matching->visited[other] = true;
        if (find_partner(matching, matching->partner[other]))
            return pair_up(matching, line, other);
    }
    return false;
}

// The size of a largest matching, or `enough` if that is less.
static int match_lines(const struct open_board *board, int kind, int other_kind, int enough) {
    struct matching matching = {.board = board, .other_kind = other_kind};
    for (int line = 0; line < board->first_line[LINE_KINDS]; line++)
        matching.partner[line] = NO_LINE;
    int pairs = 0;
    for (int before = -1; pairs > before;) {
        before = pairs;
        memset(matching.visited, 0, sizeof matching.visited);
        for (int line = board->first_line[kind]; line < board->first_line[kind + 1]; line++)
            if (pairs < enough && matching.partner[line] == NO_LINE)
                pairs += find_partner(&matching, line);
    }
    return pairs;
}

int matching_bound(const struct open_board *board) {
    int bound = board->n;
    for (int kind = 0; kind < LINE_KINDS; kind++)
        for (int other_kind = kind + 1; other_kind < LINE_KINDS; other_kind++)
            bound = match_lines(board, kind, other_kind, bound);
    return bound;
}
