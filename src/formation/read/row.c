#include "formation/read/row.h"

#include "formation/read/words.h"

#include <limits.h>

#define PIECES "*QqASXx"
#define EMPTIES ".-_Oo"

enum { TAB_GAP = 8, BAR_GAP = 100 };

bool is_mark(char c) { return is_one_of(c, PIECES EMPTIES); }

// "| Q |   |   |" or "Q,,", with one delimiter around or between cells that may be blank.
static bool read_delimited(const char *at, const char *end, char delimiter, const char *marks,
                           struct diagram_row *row) {
    for (row->cells = 0;; at++) {
        while (at < end && *at == ' ')
            at++;
        const bool blank = at == end || *at == delimiter;
        if (!blank && !is_one_of(*at, marks))
            return false;
        row->mark[row->cells++] = (char)(blank ? ' ' : *at++);
        while (at < end && *at == ' ')
            at++;
        if (at == end)
            break;
        if (*at != delimiter)
            return false;
    }
    row->board_width = row->cells;
    row->spaced = true;
    row->in_turn = false;
    return true;
}

// Moves past what stands between cells, and says how wide it is.
static int take_gap(const char **at, const char *end) {
    int gap = 0;
    for (; *at < end && is_one_of(**at, " \t,;/|[]"); ++*at)
        gap += **at == '\t' ? TAB_GAP : is_one_of(**at, "|[]") ? BAR_GAP : 1;
    return gap;
}

// Wider gaps may cut the cells into equal runs, which are boards abreast or rows in turn.
static void find_runs(const char *at, const char *end, int narrowest, bool bracketed,
                      struct diagram_row *row) {
    int width = 0;
    bool listed = false;
    for (int seen = 1; seen <= row->cells; seen++) {
        const char *const gap = ++at;
        const bool parted = take_gap(&at, end) > narrowest || seen == row->cells;
        if (parted && !width) {
            width = seen;
            listed = strcspn(gap, ",;/") < (size_t)(at - gap);
        }
        if (width && parted != (seen % width == 0))
            width = row->cells;
    }
    row->board_width = width;
    row->in_turn = listed && width < row->cells && (bracketed || narrowest == 0);
}

static bool read_marks(const char *start, const char *end, const char *marks,
                       struct diagram_row *row) {
    const bool bracketed = memchr(start, '[', (size_t)(end - start));
    take_gap(&start, end);
    int narrowest = INT_MAX;
    row->cells = 0;
    for (const char *at = start; at < end;) {
        if (!is_one_of(*at, marks))
            return false;
        row->mark[row->cells++] = *at++;
        const int gap = take_gap(&at, end);
        narrowest = at < end && gap < narrowest ? gap : narrowest;
    }
    row->spaced = narrowest > 0;
    find_runs(start, end, narrowest, bracketed, row);
    return row->cells > 0;
}

static bool read_unlabelled(const char *start, const char *end, struct diagram_row *row) {
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++)
        if (read_delimited(start, end, *delimiter, PIECES, row) && row->cells > 1)
            return true;
    start += strspn(start, " \t");
    while (end > start && is_one_of(end[-1], " \t"))
        end--;
    const bool grid = end - start > 2 && *start == '|' && end[-1] == '|';
    return start < end && ((grid && read_delimited(start + 1, end - 1, '|', PIECES EMPTIES, row)) ||
                           read_marks(start, end, PIECES EMPTIES, row));
}

static bool read_labelled(const char *text, struct diagram_row *row) {
    const char *const label = text + strspn(text, "\t");
    const char *start = label + strspn(label, DIGITS), *end = text + strlen(text);
    if (start > label && !is_one_of(*start, " \t|,;"))
        return false;
    start = start == label ? text : start + is_one_of(*start, "\t,;");
    const char *const whole_end = end;
    while (end > start && is_digit(end[-1]))
        end--;
    if (end < whole_end && (end == start || !is_one_of(end[-1], " \t|")))
        return false;
    if (!read_unlabelled(start, end, row))
        return false;
    row->mark[row->cells] = '\0';
    const bool blank = !row->mark[strspn(row->mark, " ")], has_label = start > text || *end;
    row->in_doubt = blank ? !strchr(text, '|') : !row->mark[strspn(row->mark, "-_")];
    return !blank || !row->in_doubt || !has_label; // that is a lone number
}

bool read_diagram_row(const char *text, bool expected, struct diagram_row *row) {
    if (!read_marks(text, text + strlen(text), "01Q", row) || row->board_width < 3 ||
        (!row->spaced && text[strspn(text, "01Q")]) ||
        !(memchr(row->mark, '0', (size_t)row->cells) || (expected && !strchr(text, 'Q'))))
        return read_labelled(text, row);
    row->mark[row->cells] = '\0';
    row->in_doubt = false;
    return true;
}
