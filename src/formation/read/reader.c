// Decides what each line is. Some lines could be two things, and wait for the next to settle it.
#include "formation/read/reader.h"

#include "formation/read/diagram.h"
#include "formation/read/notation.h"

#include <stdlib.h>
#include <string.h>

struct reader {
    struct line_reader lines;
    int size;
    formation_visitor *visit;
    void *context;
    bool found_any;

    struct diagram diagram;
    struct diagram_row row, dashes;
    long diagram_line;
    bool after_diagram;
    int dash_lines;             // "- - - -" is a rule, or an empty first row
    struct formation ascending; // "1 2 3 4" is a placement, or the heading of a diagram
    bool left_open;             // the last list of squares ended in a comma
};

// Quotes go, and typographic dashes, dots, queens and box drawing become their ASCII kin.
static char *simplify(char *text) {
    static const char *const changes[][2] = {
        {"\"", ""},      {"'", ""},       {"`", ""},         {"\u2018", ""},    {"\u2019", ""},
        {"\u201C", ""},  {"\u201D", ""},  {"\u2010", "-"},   {"\u2011", "-"},   {"\u2013", "-"},
        {"\u2014", "-"}, {"\u2212", "-"}, {"\u00B7", "."},   {"\u2026", "..."}, {"\u2655", "Q"},
        {"\u265B", "Q"}, {"\u2502", "|"}, {"\xE2\x94", "="}, {"\xE2\x95", "="}};
    const size_t count = sizeof changes / sizeof *changes;
    char *to = text;
    for (const char *from = text; *from;) {
        size_t i = 0;
        while (i < count && (*from != changes[i][0][0] ||
                             strncmp(from, changes[i][0], strlen(changes[i][0])) != 0))
            i++;
        if (i == count) {
            *to++ = *from++;
            continue;
        }
        from += strnlen(from, *from == '\xE2' ? 3 : strlen(changes[i][0]));
        to = mempcpy(to, changes[i][1], strlen(changes[i][1]));
    }
    *to = '\0';
    return trim(text);
}

static bool pass_on(void *context, const struct formation *formation, struct error *error) {
    struct reader *const reader = context;
    reader->found_any = true;
    return reader->visit(reader->context, formation, error);
}

static bool release_ascending(struct reader *reader, struct error *error) {
    const struct formation held = reader->ascending;
    reader->ascending.pieces = 0;
    return !held.pieces || pass_on(reader, &held, error);
}

static bool add_row(struct reader *reader, const struct diagram_row *row, struct error *error) {
    if (reader->diagram.rows == 0)
        reader->diagram_line = reader->lines.number;
    return add_diagram_row(&reader->diagram, row, reader->size, pass_on, reader, error);
}

static bool take_diagram_row(struct reader *reader, struct error *error) {
    const struct diagram_row *const row = &reader->row;
    if (reader->ascending.n == row->board_width)
        reader->ascending.pieces = 0;
    if (!release_ascending(reader, error))
        return false;
    if (!row->has_dash || reader->dashes.cells != row->cells)
        reader->dash_lines = 0;
    for (; reader->dash_lines > 0; reader->dash_lines--)
        if (!add_row(reader, &reader->dashes, error))
            return false;
    reader->after_diagram = true;
    return add_row(reader, row, error);
}

// A line of dashes that has the shape of a row.
static bool take_dashes(struct reader *reader, struct error *error) {
    const struct diagram_row *const row = &reader->row;
    if (reader->diagram.rows > 0)
        return !reader->diagram.dash_is_empty || row->cells != reader->diagram.cells ||
               add_row(reader, row, error);
    if (row->spaced && reader->dash_lines < MAX_N) {
        reader->dashes = *row;
        reader->dash_lines++;
    }
    return true;
}

static bool unfinished_diagram(const struct reader *reader, struct error *error) {
    const struct diagram *const diagram = &reader->diagram;
    return FAIL(
        error, EXIT_USAGE, "the diagram from line %ld is %d squares wide, but ends after %d row%s",
        reader->diagram_line, diagram->board_width, diagram->rows, diagram->rows == 1 ? "" : "s");
}

static bool is_ascending(const struct formation *formation) {
    for (int i = 0; i < formation->n; i++)
        if (formation->n != formation->pieces || formation->squares[i].column != i)
            return false;
    return formation->n > 1;
}

// "Solution 1: ..." or "x = ...". A label before a lone number, as in "n = 8", is a title.
static const char *after_label(const char *text) {
    const char *const mark = text + strcspn(text, ":=([{");
    if (*mark != ':' && *mark != '=')
        return text;
    const char *const rest = mark + 1 + strspn(mark + 1, " \t,;");
    const char *const past_number = rest + strspn(rest, "0123456789");
    return past_number[strspn(past_number, " \t,;.")] && !strchr(rest, *mark) ? rest : text;
}

// "a b c d", above or below a diagram.
static bool is_file_letters(const char *text) {
    int next = 0;
    for (; *text; text++)
        if (!strchr(" \t|", *text) && (*text | ('a' - 'A')) != 'a' + next++)
            return false;
    return next > 1;
}

static bool take_other_line(struct reader *reader, const char *text, struct error *error) {
    struct formation formation;
    struct error fault;
    const enum line_kind kind = read_notation(after_label(text), reader->size, &formation, &fault);
    const bool title =
        kind != KIND_COLUMNS && kind != KIND_SQUARES && (is_title(text) || is_file_letters(text));
    if (kind == KIND_UNKNOWN && !title)
        return FAIL(error, EXIT_USAGE,
                    "cannot read '%s' as columns, (row,column) pairs, chess squares or a row of a "
                    "diagram",
                    excerpt(text).text);
    if (reader->diagram.rows > 0)
        return unfinished_diagram(reader, error);
    if (!release_ascending(reader, error))
        return false;
    if (kind == KIND_FAULTY && !title)
        return FAIL(error, EXIT_USAGE, "in '%s', %s", excerpt(text).text, fault.message);
    if (kind == KIND_SQUARES && reader->left_open)
        return FAIL(error, EXIT_USAGE,
                    "the line before ends in a comma, so this may go on from it; put each "
                    "placement on one line");
    const bool below_diagram = reader->after_diagram;
    const size_t length = strlen(text);
    reader->left_open = kind == KIND_SQUARES && text[length - 1] == ',' && text[length - 2] != ',';
    reader->after_diagram = false;
    reader->dash_lines = 0;
    if (title)
        return true;
    if (kind != KIND_COLUMNS || !is_ascending(&formation))
        return pass_on(reader, &formation, error);
    if (!below_diagram || formation.n != reader->diagram.board_width)
        reader->ascending = formation;
    return true;
}

static bool take_line(struct reader *reader, struct error *error) {
    const char *const text = simplify(reader->lines.text);
    if (read_diagram_row(text, &reader->row))
        return reader->row.only_dashes ? take_dashes(reader, error)
                                       : take_diagram_row(reader, error);
    if (!*text) {
        reader->after_diagram = false;
        return release_ascending(reader, error);
    }
    const bool comment = text[0] == '#' && !strpbrk(text, "*Q") && text[strspn(text, "#. ")];
    return comment || is_rule(text) || take_other_line(reader, text, error);
}

static bool read_all(struct reader *reader, struct error *error) {
    enum line_outcome outcome;
    bool ok = true;
    while (ok && (outcome = read_line(&reader->lines, error)) == LINE_READ)
        ok = take_line(reader, error);
    if (outcome == LINE_FAILED)
        return false;
    if (ok) {
        reader->lines.number -= reader->lines.number > 1;
        ok = (reader->diagram.rows == 0 || unfinished_diagram(reader, error)) &&
             release_ascending(reader, error) &&
             (reader->found_any ||
              FAIL(error, EXIT_USAGE, "the input ends with no placement in it"));
    }
    if (!ok && error->code == EXIT_USAGE) {
        const struct error cause = *error;
        set_error(error, EXIT_USAGE, "%s, line %ld: %s", reader->lines.name, reader->lines.number,
                  cause.message);
    }
    return ok;
}

bool read_formations(FILE *file, const char *name, int size, formation_visitor *visit,
                     void *context, struct error *error) {
    struct reader *const reader = calloc(1, sizeof *reader);
    if (!reader)
        return FAIL_MEMORY(error);
    reader->lines.file = file;
    reader->lines.name = name;
    reader->size = size;
    reader->visit = visit;
    reader->context = context;
    const bool ok = read_all(reader, error);
    free(reader);
    return ok;
}
