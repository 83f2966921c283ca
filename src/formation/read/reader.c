// Decides what each line is. A line goes through these steps, and each may keep it:
//   1. lines are joined while a bracket is open;
//   2. what may be a header waits for the next line, and a table's rows lose their index;
//   3. the rest is a diagram's row, a list, FEN, a collection of those, or a title; or is refused.
#include "formation/read/reader.h"

#include "formation/read/diagram.h"
#include "formation/read/fragments.h"
#include "formation/read/table.h"
#include "formation/read/words.h"

#include <stdlib.h>

enum { DEEPEST = 8 }; // collections within collections

#define FROM_TABLE UINT64_C(0x7AB1E) // in place of a label

struct reader {
    struct line_reader lines;
    struct sink sink;
    struct diagram diagram;
    struct fragments fragments;
    struct diagram_row row;
    struct list list;

    char joined[LONGEST_LINE + 1];
    size_t joined_length;
    long joined_line;
    int open_brackets;

    struct table table;
    char header[LONGEST_LINE + 1], table_row[LONGEST_LINE + 4];
    long header_line; // of a header that waits for its first row, or zero
    bool in_table;
    int unknown_headings; // in the title above these lines

    // Of the line before:
    bool after_diagram;
    bool left_open; // a list of squares that ended in a comma
    enum axis axis; // that its label named
};

static bool is_blank(const char *text) { return !text[strspn(text, " \t,;")]; }

// A line that only rules off, or a bracket that stands alone.
static bool is_rule(const char *text) {
    return !text[strspn(text, "-=_~+|: \t,;")] || !text[strspn(text, "{ \t,")] ||
           !text[strspn(text, "}] \t,;")];
}

static bool is_comment(const char *text) {
    return text[0] == '#' && text[strspn(text, "#")] == ' ' && !strpbrk(text, "*Q") &&
           text[strspn(text, "#. ")];
}

static bool end_all(struct reader *reader, struct error *error) {
    reader->after_diagram = reader->left_open = false;
    reader->axis = AXIS_NONE;
    reader->unknown_headings = 0;
    return end_diagram(&reader->diagram, error) && end_lists(&reader->fragments, error);
}

static bool pause_all(struct reader *reader, struct error *error) {
    reader->after_diagram = false;
    return pause_diagram(&reader->diagram, error) && pause_lists(&reader->fragments, error);
}

// A label may also stand before words that look like cells: "piece: Q", "wait: ...".
static bool is_row(struct reader *reader, const char *text, const char *rest) {
    const bool expected = lacks_rows(&reader->diagram);
    const struct diagram_row *const row = &reader->row;
    return read_diagram_row(text, expected, &reader->row) ||
           (rest != text && read_diagram_row(rest, expected, &reader->row) && row->cells > 2 &&
            (expected || strpbrk(row->mark, "Qq*AX1")));
}

static bool take_row(struct reader *reader, const char *text, long line, struct error *error) {
    const struct diagram_row *const row = &reader->row;
    // The OEIS writes an empty line as a dot.
    if (row->cells == 1 && is_one_of(row->mark[0], ".-_") && reader->sink.size != 1)
        return pause_all(reader, error);
    if (!row->in_doubt) {
        if (!end_lists(&reader->fragments, error))
            return false;
        reader->after_diagram = true;
    } else if (is_blank(text) && !pause_lists(&reader->fragments, error)) {
        return false;
    }
    return add_diagram_row(&reader->diagram, row, line, error);
}

// Whether the numbers after the first fill every column of a smaller board.
static bool may_start_with_index(const struct reader *reader) {
    const struct formation *const written = &reader->list.formation;
    const int n = written->pieces - 1;
    if (!reader->list.columns || written->pieces != reader->unknown_headings ||
        written->pieces == reader->sink.size || n < 4 || n > LARGEST_BOARD)
        return false;
    bool seen[LARGEST_BOARD + 1] = {0};
    for (int i = 1; i <= n; i++) {
        const int column = written->squares[i].column;
        if (column > n || seen[column])
            return false;
        seen[column] = true;
    }
    return !seen[0] || !seen[n];
}

static bool take_list(struct reader *reader, const char *text, const char *rest, uint64_t label,
                      long line, struct error *error) {
    struct list *const list = &reader->list;
    const bool several = list->formation.pieces > 1, open = !list->columns && !list->bracketed;
    const enum axis axis =
        rest > text && list->columns ? axis_named(text, word_length(text)) : AXIS_NONE;
    if (axis && reader->axis && axis != reader->axis) {
        reader->fragments.part_count = 0;
        return FAIL(error, EXIT_USAGE,
                    "this and the line before may be the rows and the columns of one placement; "
                    "write (row,column) pairs");
    }
    if (open && reader->left_open && !reader->sink.just_one)
        return FAIL(error, EXIT_USAGE,
                    "the line before ends in a comma, so this may go on from it; put each "
                    "placement on one line, or in brackets");
    if (rest == text && !list->bracketed && may_start_with_index(reader))
        return FAIL(error, EXIT_USAGE,
                    "the first number may be a column or an index; head an index with id, or give "
                    "-n");
    const size_t length = strlen(text);
    reader->left_open = open && several && text[length - 1] == ',' && text[length - 2] != ',';
    reader->axis = axis;
    reader->after_diagram = false;
    for (const char *at = text; at < rest; at++)
        label = is_digit(*at) || *at == ' ' ? label : scramble(label + (unsigned char)*at);
    return end_diagram(&reader->diagram, error) &&
           add_list(&reader->fragments, list, label, line, error);
}

// Whether the list has more pieces than its board has rows.
static bool is_crowded(const struct reader *reader) {
    const struct list *const list = &reader->list;
    const int size = reader->sink.size;
    return !reader->sink.just_one &&
           list->formation.pieces > (size ? size : size_needed(&list->formation, list->columns));
}

// The first blank that is wider, by two or more, than the narrowest; or NULL.
static char *wide_gap(char *text) {
    size_t narrowest = SIZE_MAX;
    text += strspn(text, " \t");
    for (int pass = 0; pass < 2; pass++)
        for (char *at = text; (at = strpbrk(at, " \t")); at += strspn(at, " \t")) {
            const size_t width = strspn(at, " \t") + (at[strspn(at, " ")] == '\t' ? 8 : 0);
            if (pass && width >= narrowest + 2 && at[strspn(at, " \t,;")])
                return at;
            narrowest = width < narrowest ? width : narrowest;
        }
    return NULL;
}

// "2 4 1 3   3 1 4 2"
static bool take_abreast(struct reader *reader, char *text, long line, struct error *error) {
    struct list *const list = &reader->list;
    const int n =
        reader->sink.size ? reader->sink.size : size_needed(&list->formation, list->columns);
    for (char *next; text; text = next) {
        next = wide_gap(text);
        if (next)
            *next++ = '\0';
        if (!read_list(text, list) || list->formation.pieces != n)
            return FAIL(error, EXIT_USAGE,
                        "a wide gap may part two placements, or an index from one; put each "
                        "placement alone on its line");
        if (!end_all(reader, error) || !add_list(&reader->fragments, list, 0, line, error))
            return false;
    }
    return end_all(reader, error);
}

static bool take_fen(struct reader *reader, long line, struct error *error) {
    const struct formation *const board = &reader->list.formation;
    const int size = reader->sink.size;
    if (size && board->n != size)
        return FAIL(error, EXIT_USAGE, "the position is %d squares wide, and the board is %d",
                    board->n, size);
    return end_all(reader, error) && deliver(&reader->sink, board, line, error);
}

// Where the member of a collection that starts here ends: at a comma, or the closing bracket.
static char *end_of_member(char *at) {
    for (int depth = 0; *at && (depth || !is_one_of(*at, ",)]}")); at++)
        depth += is_one_of(*at, "([{") - is_one_of(*at, ")]}");
    return at;
}

// A list of lists, or an object.
static bool is_collection(char *text) {
    char *end = text;
    if (!is_one_of(*text, "([{") ||
        !(is_one_of(text[1 + strspn(text + 1, " ")], "([{") || (*text == '{' && strchr(text, ':'))))
        return false;
    do
        end = end_of_member(end + 1);
    while (*end == ',');
    return *end && is_blank(end + 1);
}

static bool take_text(struct reader *reader, char *text, uint64_t label, int depth, long line,
                      struct error *error);

static bool take_collection(struct reader *reader, char *text, int depth, long line,
                            struct error *error) {
    // Our own objects have other squares in them too.
    const bool own = *text == '{' && strstr(text, " squares: [");
    if (!end_all(reader, error))
        return false;
    for (bool more = true; more;) {
        char *const start = text + 1 + strspn(text + 1, " ");
        text = end_of_member(start);
        more = *text == ',';
        *text = '\0';
        if (*start && (!own || strncmp(start, "squares:", 8) == 0) &&
            !take_text(reader, trim(start), 0, depth + 1, line, error))
            return false;
    }
    return end_all(reader, error);
}

static bool take_text(struct reader *reader, char *text, uint64_t label, int depth, long line,
                      struct error *error) {
    char *const rest = text + (after_label(text) - text);
    if (is_row(reader, text, rest))
        return take_row(reader, text, line, error);
    if (is_blank(text))
        return pause_all(reader, error);
    if (is_rule(text))
        return pause_lists(&reader->fragments, error);
    const bool listed = read_list(rest, &reader->list);
    if (listed && !(rest == text && reader->list.separator == '-' && is_title(text))) // a date
        return is_crowded(reader) && wide_gap(rest)
                   ? take_abreast(reader, rest, line, error)
                   : take_list(reader, text, rest, label, line, error);
    if (read_fen(rest, &reader->list.formation))
        return take_fen(reader, line, error);
    if (depth < DEEPEST && is_collection(rest))
        return take_collection(reader, rest, depth, line, error);
    if (label == FROM_TABLE || !is_title(text))
        return REFUSE_LINE(&reader->sink, line, error,
                           "cannot read '%s' as columns, (row,column) pairs, chess squares or a "
                           "row of a diagram",
                           excerpt(text).text);
    const bool ended = end_all(reader, error);
    reader->unknown_headings = count_unknown_headings(text);
    reader->diagram.may_be_tiny = reader->sink.size == 1 || strstr(text, "most 1"); // from `solve`
    return ended;
}

// What waited as a header heads nothing.
static bool release_header(struct reader *reader, struct error *error) {
    const long line = reader->header_line;
    const struct table *const table = &reader->table;
    reader->header_line = 0;
    if (!line)
        return true;
    if (!table->numeric && !read_list(reader->header, &reader->list))
        return end_all(reader, error);
    if (take_text(reader, reader->header, 0, 0, line, error))
        return true;
    reader->sink.blamed_line = reader->sink.blamed_line ? reader->sink.blamed_line : line;
    return false;
}

// The first line below what may be a header. Says whether it is a row of the table.
static enum table_fit settle_header(struct reader *reader, const char *text, struct error *error) {
    struct table *const table = &reader->table;
    const bool spaced = table->delimiter == ' ';
    const bool drawn = is_row(reader, text, text) && reader->row.board_width == table->count;
    enum table_fit fit = read_table_row(table, text, reader->table_row, error);
    if (drawn && (fit != TABLE_ROW || spaced || table->like_placement)) {
        reader->header_line = 0;
        return end_all(reader, error) ? TABLE_ENDS : TABLE_FAULT;
    }
    if (fit == TABLE_ROW && table->like_placement) {
        const bool usual = table->count == 2 || (spaced && !(table->from_0 && table->has_index));
        fit = usual || reader->fragments.part_count || reader->fragments.settled ? TABLE_ENDS
                                                                                 : TABLE_FAULT;
        if (fit == TABLE_FAULT)
            (void)REFUSE_LINE(
                &reader->sink, reader->header_line, error,
                "'%s' may be a header or a placement; take it out, or put it in brackets",
                excerpt(reader->header).text);
    }
    if (fit == TABLE_ENDS)
        return release_header(reader, error) ? TABLE_ENDS : TABLE_FAULT;
    reader->header_line = 0;
    return fit == TABLE_ROW && end_all(reader, error) ? TABLE_ROW : TABLE_FAULT;
}

static bool take_line(struct reader *reader, char *text, long line, struct error *error) {
    struct table *const table = &reader->table;
    if (is_comment(text))
        return true;
    const bool empty = is_blank(text);
    if (reader->header_line && is_rule(text) && !(empty && table->like_placement)) {
        if (!is_row(reader, text, text) || reader->row.cells != table->count)
            return true;
    } else if (empty && !release_header(reader, error)) {
        return false;
    }
    table->after_gap |= empty;
    enum table_fit fit = TABLE_ENDS;
    if (reader->header_line)
        fit = settle_header(reader, text, error);
    else if (reader->in_table && is_rule(text))
        return take_text(reader, text, 0, 0, line, error);
    else if (reader->in_table)
        fit = read_table_row(table, text, reader->table_row, error);
    reader->in_table = fit == TABLE_ROW;
    if (fit != TABLE_ENDS)
        return fit == TABLE_ROW && take_text(reader, reader->table_row, FROM_TABLE, 0, line, error);
    if (empty || !read_header(text, table) || is_row(reader, text, text))
        return take_text(reader, text, 0, 0, line, error);
    if (reader->after_diagram && table->count == reader->diagram.board_width)
        return end_all(reader, error); // the labels below a diagram
    memcpy(reader->header, text, strlen(text) + 1);
    reader->header_line = line;
    return true;
}

// JSON and long lists run over many lines. A diagram's rows need no joining.
static bool join_or_take(struct reader *reader, struct error *error) {
    char *text = simplify(reader->lines.text);
    const char *const bracket = strchr(text, '[');
    int open = reader->open_brackets;
    for (const char *at = text; (at = strpbrk(at, "[]")); at++)
        open += *at == '[' ? 1 : -1;
    if (!reader->open_brackets) {
        if (open <= 0 || is_comment(text) || is_title(bracket) ||
            is_row(reader, text, after_label(text)))
            return take_line(reader, text, reader->lines.number, error);
        reader->joined_line = reader->lines.number;
        reader->joined_length = 0;
    }
    text = trim(text);
    if (reader->joined_length + 1 + strlen(text) >= LONGEST_LINE)
        return REFUSE_LINE(&reader->sink, reader->joined_line, error,
                           "a [ is not closed within 64 KiB");
    char *const end = stpcpy(stpcpy(reader->joined + reader->joined_length, " "), text);
    reader->joined_length = (size_t)(end - reader->joined);
    reader->open_brackets = open > 0 ? open : 0;
    return open > 0 || take_line(reader, reader->joined + 1, reader->joined_line, error);
}

static bool finish(struct reader *reader, struct error *error) {
    reader->lines.number -= reader->lines.number > 1;
    if (reader->open_brackets)
        return REFUSE_LINE(&reader->sink, reader->joined_line, error,
                           "cannot read on to a ] that closes this line's [");
    return release_header(reader, error) && end_all(reader, error) &&
           close_sink(&reader->sink, error);
}

static bool read_all(struct reader *reader, struct error *error) {
    enum line_outcome outcome;
    bool ok = true;
    while (ok && (outcome = read_line(&reader->lines, error)) == LINE_READ)
        ok = join_or_take(reader, error);
    if (outcome == LINE_FAILED)
        return false;
    if (ok && finish(reader, error))
        return true;
    if (error->code == EXIT_USAGE) {
        const long line =
            reader->sink.blamed_line ? reader->sink.blamed_line : reader->lines.number;
        const struct error cause = *error;
        set_error(error, EXIT_USAGE, "%s, line %ld: %s", reader->lines.name, line, cause.message);
        salvage_lists(&reader->fragments);
    }
    return false;
}

bool read_formations(struct source source, formation_visitor *visit, void *context,
                     struct error *error) {
    struct reader *const reader = calloc(1, sizeof *reader);
    if (!reader)
        return FAIL_MEMORY(error);
    reader->lines.file = source.file;
    reader->lines.name = source.name;
    reader->sink = (struct sink){
        .size = source.size, .just_one = source.just_one, .visit = visit, .context = context};
    reader->diagram.sink = reader->fragments.sink = &reader->sink;
    reader->diagram.may_be_tiny = source.size == 1;
    const bool ok = read_all(reader, error);
    buffer_free(&reader->diagram.marks);
    free(reader);
    return ok;
}
