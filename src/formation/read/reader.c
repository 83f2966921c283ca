// Decides which form of the grammar each line has: see take_line, and then take_value.
#include "formation/read/grammar.h"

#define GIVEN "given|init"
#define BLOCKED "blocked|blocks|block"
#define USUAL "solution|queen|queens|square|squares|board|letting|n|id|index|" ROWS "|" COLUMNS
// What --json prints beside `n` and `squares`.
#define OWN "k|piece|board|columns|valid|attacks|engaged|orbit|proved|most_possible|seed|read_from_"
#define KEYS "squares|cols|columns|rows|x|y" // whose list must be the only one in its object
#define LONE "a lone number may be a size, a count or columns; if those, put a space between"
enum { MOST_NESTED = 8, TABLE_FAMILY = 1 }; // The latter sets a table's lists apart from others.
enum role { LABEL, TITLE, HEADER };

static bool end_all(struct reader *reader) {
    reader->axis = AXIS_NONE;
    reader->title_cells = 0;
    return end_diagram(reader) && end_batch(reader);
}

static bool declare_size(struct reader *reader, const struct token *number) {
    const int n = number->value, asked = reader->source.size;
    if (n < 1 || n > LARGEST_BOARD || (asked && n != asked))
        return REFUSE(reader, number->line, "the file says that the size is %d, and N is %s%d", n,
                      asked ? "" : "1 to ", asked ? asked : LARGEST_BOARD);
    const bool ended = end_all(reader);
    if (reader->source.declared)
        *reader->source.declared = n;
    reader->size = n;
    reader->size_line = number->line;
    return ended;
}

// Heeds the words around the placements. A label binds: it may declare the size, and must not name
// the other kind of square. Among marks all words bind, and any that is not known is warned of.
static bool heed(struct reader *reader, struct span words, enum role role) {
    static const char *const fates[] = {"is taken to change nothing", "is passed over as a title",
                                        "is taken for a header"};
    const bool marks = reader->source.marks;
    const bool heads = words.count <= (is_sign(words, words.count - 1, ":=") ? 3 : 1); // `blocked:`
    if ((marks || role == LABEL || heads) &&
        has_name(words, reader->source.blocked ? GIVEN : BLOCKED))
        return REFUSE(reader, words.at->line, "'%s' is another kind of square", quote(words).text);
    bool known = role != TITLE || !axis_named(words);
    for (int i = 0; i < words.count; i++) {
        const bool binds = (marks || (role == LABEL && i == 0)) && is_kind(words, i + 2, NUMBER);
        if (binds && is_named(words, i, "n|size") && is_sign(words, i + 1, ":=") &&
            words.at[i + 2].value != reader->size && !declare_size(reader, &words.at[i + 2]))
            return false;
        if (binds && is_kind(words, i, NUMBER) && is_sign(words, i + 1, "-"))
            return REFUSE(reader, words.at->line, "'%s' may hold a range", quote(words).text);
        reader->column_first |= !reader->in_table && is_named(words, i, COLUMNS) &&
                                (is_named(words, i + 1, ROWS) || is_named(words, i + 2, ROWS));
        known &= is_named(words, i, GIVEN "|" BLOCKED "|" USUAL) || is_kind(words, i, NUMBER) ||
                 is_sign(words, i, ":=.#" SEPARATORS OPENERS CLOSERS);
    }
    const bool notable = (marks && !known) || (role != LABEL && has_digit(words));
    if (notable && !(role == TITLE && reader->below_most))
        report(reader->source.reporter, WARNING, "%s, line %ld: '%s' %s", reader->source.name,
               words.at->line, quote(words).text, fates[role]);
    return true;
}

// take_line has tried the title as a header, and so counted its cells.
static bool take_title(struct reader *reader, struct span words) {
    const bool ended = end_all(reader);
    const bool no_index = reader->table.delimiter == ' ' || is_named(words, 0, "first|one");
    reader->title_cells = no_index ? 0 : reader->table.headings;
    reader->below_most = words.count <= 5 && is_named(words, words.count - 2, "most|least");
    return ended && heed(reader, words, TITLE);
}

// Why a list of numbers may be something other than the column of each row, or NULL.
static const char *doubt_about(struct reader *reader, struct list list, struct span label) {
    const enum axis axis = axis_named(label);
    const bool is_short = list.count < board_size(reader, list);
    const struct list rest = {list.squares + 1, list.count - 1, .columns = true};
    const bool marks = reader->source.marks;
    const bool headed = !label.count && !list.bracketed && list.count == reader->title_cells;
    if (list.doubt || (list.first_cell_empty && is_short && list.count != 2))
        return list.doubt ? list.doubt : "the first cell is empty, so a row may have no column";
    if (axis && reader->axis && axis != reader->axis)
        return "this and the list before may be the rows and the columns of one placement";
    if (headed && rest.count >= MAX(4, board_size(reader, rest)))
        return "the first number may be a column or an index, which needs the heading id";
    if (marks && (axis == AXIS_ROW || (is_short && (axis || is_kind(label, 0, NUMBER)))))
        return "the label may mean that these are not the column of each row";
    return marks && list.count == 2 && list.separator == '-' ? "this may be a range" : NULL;
}

// A list with more pieces than its board has rows is cut at its wide gaps: `2 4 1 3   3 1 4 2`.
// Among marks, gaps that cut numbers into twos may mean pairs: `1,3, 4,5`.
static bool add_lists_abreast(struct reader *reader, struct list list) {
    const bool marks = reader->source.marks;
    const int n = marks ? 2 : MAX(board_size(reader, list), 1), wider = marks ? 1 : 2;
    int narrowest = HUGE_NUMBER, wide = 0, misplaced = list.count % n;
    for (int i = 1; i < list.count; i++)
        narrowest = MIN(narrowest, list.squares[i].gap);
    for (int i = 1; i < list.count; i++) {
        wide += list.squares[i].gap >= narrowest + wider;
        misplaced += (list.squares[i].gap >= narrowest + wider) != (i % n == 0);
    }
    if (marks && list.columns && wide && !misplaced)
        return REFUSE(reader, list.squares->line, "this may be columns or pairs; use (row,column)");
    if (marks || list.count <= n || list.bracketed || !wide)
        return add_list(reader, list);
    if (misplaced)
        return REFUSE(reader, list.squares->line, "a wide gap may part placements, or an index");
    const struct written *const end = list.squares + list.count;
    for (list.count = n; list.squares < end; list.squares += n)
        if (!end_batch(reader) || !deliver_list(reader, list, false))
            return false;
    return true;
}

static bool take_list(struct reader *reader, struct list list, struct span label) {
    if (!heed(reader, label, LABEL) || !heed(reader, list.name, LABEL))
        return false;
    if (reader->column_first && (list.columns ? list.count == 2 : !list.squares->chess))
        return REFUSE(reader, list.squares->line, "the heading puts columns first; swap them");
    const char *const doubt = list.columns ? doubt_about(reader, list, label) : NULL;
    if (doubt)
        return REFUSE(reader, list.squares->line, "%s; or write (row,column) pairs", doubt);
    reader->axis = list.columns ? axis_named(label) : AXIS_NONE;
    list.family = stem_of(label) + stem_of(list.name) + (reader->in_table ? TABLE_FAMILY : 0);
    return end_diagram(reader) && add_lists_abreast(reader, list);
}

// Takes the next member of a collection. A comma parts them, or nothing between two brackets.
static bool next_member(struct span *rest, struct span *member) {
    *rest = unpadded(*rest);
    const int closed = is_sign(*rest, 0, OPENERS) ? find_sign(after(*rest, 1), CLOSERS) + 2 : -1;
    *member = slice(*rest, 0, is_sign(*rest, closed, OPENERS) ? closed : find_sign(*rest, ","));
    *rest = after(*rest, member->count);
    return member->count > 0;
}

static bool take_value(struct reader *reader, struct span span, int depth);

// An array or an object. Its size holds only inside it. Several lists under its keys are all
// placements only if they are equally long, and none has a key like `cols`.
static bool take_collection(struct reader *reader, struct span members, int depth) {
    const bool own = is_named(members, find_sign(members, ":") - 1, "n|valid") &&
                     has_name(members, "squares") && has_name(members, "piece"); // from --json
    const int outer_size = reader->size;
    const long outer_line = reader->size_line;
    bool unlike = false, read = end_all(reader);
    int length = 0;
    for (struct span rest = members, member; read && next_member(&rest, &member);) {
        const struct span value = after(member, label_length(member, 0));
        read = !declared_size(member) || declare_size(reader, declared_size(member));
        if (own || value.at == member.at || !is_sign(value, 0, "([") || is_title(value, 0))
            continue;
        unlike |= (length && value.count != length) || is_named(member, 0, KEYS);
        if (length && unlike)
            return REFUSE(reader, member.at->line, "the object has unlike lists; keep only one");
        length = value.count;
    }
    if (read && find_sign(members, OPENERS) == members.count && names_coordinates(members))
        return REFUSE(reader, members.at->line, "'%s' is no square", quote(members).text);
    for (struct span member; read && next_member(&members, &member);)
        read = declared_size(member) || (own && is_named(member, 0, OWN)) ||
               take_value(reader, member, depth + 1);
    read = read && end_all(reader);
    if (reader->board_line >= reader->size_line) {
        reader->size = outer_size;
        reader->size_line = outer_line;
    }
    return read;
}

// Tries each form on a line; or, with a depth, on a table's cells or a member of a collection.
static bool take_value(struct reader *reader, struct span span, int depth) {
    const struct span whole = unpadded(span);
    const struct span label = slice(whole, 0, label_length(whole, reader->size));
    const struct span rest = label.count ? after(whole, label.count) : span, value = unpadded(rest);
    const bool number = is_number(value), top = !depth;
    // These only look like rows: the size 100, the OEIS's dot for an empty line, and `wait: ...`.
    const bool is_size = number && value.at->value == reader->size && reader->size >= 100;
    const bool dot = span.count == 1 && is_sign(span, 0, ".-_") && reader->size != 1;
    const struct drawn_row *const row = &reader->row;
    if (!is_size && !dot && (!label.count || value.count > 2) && read_row(reader, rest) &&
        (!label.count || reader->diagram.rows || row->spaced || strpbrk(row->sign, PIECE_SIGNS)))
        return heed(reader, label, LABEL) &&
               (row->faint ? pause_batch(reader) : end_batch(reader)) && add_row(reader, row);
    if (!whole.count || dot)
        return pause_diagram(reader) && pause_batch(reader);
    if (top && declared_size(whole))
        return declare_size(reader, declared_size(whole));
    const bool first = top && !reader->size_line && !reader->board_line && !reader->batch.parts &&
                       !reader->diagram.rows && number && value.at->value <= LARGEST_BOARD;
    if (number && !label.count && value.at->value != 1) // is a size, if it comes first
        return first ? declare_size(reader, value.at) : REFUSE(reader, value.at->line, LONE);
    struct list list;
    if (value.count && !(label.count && number) && read_list(reader, rest, &list))
        return take_list(reader, list, label);
    if (value.count == 1 && is_kind(value, 0, FEN))
        return heed(reader, label, LABEL) && end_all(reader) && deliver_fen(reader, value.at);
    if (depth < MOST_NESTED && is_enclosed(value) &&
        (is_sign(value, 0, "{") || !is_title(value, reader->size)))
        return heed(reader, label, LABEL) &&
               take_collection(reader, slice(value, 1, value.count - 1), depth);
    if ((top || label.count || is_enclosed(value)) && is_title(span, reader->size))
        return take_title(reader, whole);
    return REFUSE(reader, whole.at->line,
                  "cannot read '%s' as columns, (row,column) pairs, chess squares or a row of a "
                  "diagram; write out a range, and put # before a note or title",
                  quote(whole).text);
}

static bool take_table_row(struct reader *reader, struct span index, struct span cells, long line) {
    struct table *const table = &reader->table;
    const int number = is_number(index) ? index.at->value : -1;
    const bool two = cells.count == (table->delimiter == ' ' ? 2 : 3) &&
                     is_kind(cells, 0, NUMBER) && is_kind(cells, cells.count - 1, NUMBER);
    if (table->further)
        return REFUSE(reader, line, "the table has a further column, which may change its meaning");
    if (!cells.count || (table->pairs && !two) || (index.count > 1 && holds_data(index, 0)) ||
        (table->numeric && table->start && !index.count))
        return REFUSE(reader, line, "this line's cells do not match the header's");
    // Pairs that share an index may belong together or not, and after a gap it may be no index.
    const bool counts = table->last_index >= 0 && (table->pairs || table->after_gap || number < 0);
    if (counts ? number != table->last_index + 1 : table->pairs && number < 0 && index.count)
        return REFUSE(reader, line, "a cell beside the placement's is no index that counts up");
    table->last_index = number;
    table->after_gap = false;
    if (!table->pairs)
        return heed(reader, index, LABEL) && take_value(reader, cells, 1);
    const int both[] = {cells.at->value, cells.at[cells.count - 1].value};
    struct written square = {both[table->column_first], both[!table->column_first], .line = line};
    return add_list(reader, (struct list){&square, 1, .family = TABLE_FAMILY});
}

// A line that looks like a header has waited for the `next`, which shows what it was.
static bool settle_header(struct reader *reader, struct span next) {
    struct table *const table = &reader->table;
    const struct span header = reader->header;
    struct span index = {0}, cells = {0};
    reader->header.count = 0;
    const bool spaced = table->delimiter == ' ';
    const bool above_row = next.count && is_row_of(table, next, &index, &cells);
    // A diagram's labels are passed over: `a b c d` or `1,2,3,4` above four signs, but not `a1 a2`.
    const bool labels = !table->further && (table->numeric || !has_digit(header));
    if (labels && (table->like_list || spaced || !above_row) && read_row(reader, next) &&
        reader->row.width == table->width)
        return end_all(reader) && heed(reader, header, HEADER);
    // `1,2,3,4` above `2,4,1,3` is refused, as is `run 1 2 3 4` above `run 2 4 1 3`, unless
    // something shows that it is one list of several.
    const unsigned label = table->numeric ? stem_of(slice(header, 0, 1)) : 0;
    table->like_list |= label && label == stem_of(index);
    if (above_row && table->like_list && !(table->numeric && read_row(reader, cells))) {
        const bool among_lists = reader->batch.parts || reader->batch.settled;
        if (among_lists || table->width == 2 || (spaced && !index.count) || !cells.count)
            return take_value(reader, header, 0);
        return REFUSE(reader, header.at->line, "'%s' may be a header or a placement",
                      quote(header).text);
    }
    // `row,col` above `1,2` starts a table. Above no row, it is passed over unless it has a digit.
    table->further |= has_name(header, GIVEN "|" BLOCKED);
    reader->in_table = above_row;
    const bool data = has_digit(header) && (!above_row || is_kind(cells, 0, CHESS)); // `x,a1,a2`
    return data ? take_value(reader, header, 0) : end_all(reader) && heed(reader, header, HEADER);
}

// Tries the forms that span lines, which are those of tables. take_value has the rest.
static bool take_line(struct reader *reader, struct span line) {
    struct table *const table = &reader->table;
    struct span index, cells;
    const bool empty = !unpadded(line).count, rule = !trimmed(line, "-=_~+:" SEPARATORS).count;
    // A header waits on past a rule or an empty line; but not past `- - - -`, which may be a
    // diagram's top row, and `1 2 3 4` above an empty line is a list.
    const bool drawn = read_row(reader, line) && reader->row.cells == table->width && !table->pairs;
    if (reader->header.count && rule && !drawn && !(empty && table->numeric && !table->start))
        return true;
    if (reader->header.count && !settle_header(reader, line))
        return false;
    table->after_gap |= empty;
    if (rule)
        return empty || read_row(reader, line) ? take_value(reader, line, 0) : pause_batch(reader);
    if (reader->in_table && is_row_of(table, line, &index, &cells))
        return take_table_row(reader, index, cells, line.at->line);
    if (reader->in_table && !end_all(reader))
        return false;
    reader->in_table = false;
    if (read_row(reader, line) || !read_header(line, reader->size, table))
        return take_value(reader, line, 0);
    if (reader->diagram.rows && table->width == reader->diagram.width && table->numeric)
        return end_all(reader) && heed(reader, line, HEADER);
    reader->header = line;
    return true;
}

static bool add_line(struct reader *reader, struct statement *statement, const char *text) {
    if (statement->length + strlen(text) + 2 > LONGEST_STATEMENT)
        return REFUSE(reader, reader->lines.number, "a list may be 4 MiB at most");
    const bool cut = tokenise(statement, text, reader->lines.number);
    const size_t room = ((size_t)statement->count + 1) * sizeof(struct written);
    return (cut && buffer_reserve(&reader->room, room)) || FAIL_MEMORY(reader->error);
}

static bool read_file(struct reader *reader) {
    struct statement *statement = reader->statements;
    struct span tokens = {0};
    enum line_outcome outcome;
    while ((outcome = read_line(&reader->lines, reader->error)) == LINE_READ) {
        if (!add_line(reader, statement, reader->lines.text))
            return false;
        tokens = (struct span){statement->tokens.data, statement->count};
        const int bracket = find_sign(tokens, OPENERS);
        if (statement->open_brackets && (bracket == 0 || is_sign(tokens, bracket - 1, ":=")))
            continue; // a bracket at the start, or after a label, runs on until it is closed
        const bool comment = !tokens.count && strpbrk(reader->lines.text, "#/");
        if (!comment && !take_line(reader, tokens))
            return false;
        if (reader->header.count && reader->header.at == tokens.at) // It waits, so keep its tokens.
            statement = &reader->statements[statement == reader->statements];
        statement->count = statement->open_brackets = 0;
        statement->length = 0;
    }
    if (outcome == LINE_END && tokens.at && statement->open_brackets)
        return REFUSE(reader, tokens.at->line, "cannot read on to a ], ) or } that closes this");
    if (outcome == LINE_FAILED ||
        (reader->header.count && !settle_header(reader, slice(tokens, 0, 0))) || !end_all(reader))
        return false;
    if (reader->size_line > reader->board_line && reader->size != reader->board.n)
        return REFUSE(reader, reader->size_line, "no placement follows this size or lone number");
    if (!reader->board_line)
        return REFUSE(reader, MAX(reader->lines.number - 1, 1), "the input ends with no placement");
    return !reader->is_scrap || finish_board(reader);
}

static bool read_typed(struct reader *reader, const char *text) {
    struct statement *const all = reader->statements;
    struct list list;
    if (!add_line(reader, all, text))
        return false;
    if (!read_list(reader, (struct span){all->tokens.data, all->count}, &list) || list.columns)
        return REFUSE(reader, 0, "cannot read '%s' as squares like '(1,3) c9'", excerpt(text).text);
    return heed(reader, list.name, LABEL) && deliver_list(reader, list, false);
}

bool read_formations(struct source source, struct error *error) {
    struct reader *const reader = calloc(1, sizeof *reader);
    if (!reader)
        return FAIL_MEMORY(error);
    source.numbering = source.file || source.numbering ? source.numbering : NUMBERED_FROM_1;
    *reader = (struct reader){.source = source, .size = source.size, .error = error};
    reader->lines = (struct line_reader){.file = source.file, .name = source.name};
    const bool read = source.file ? read_file(reader) : read_typed(reader, source.typed);
    for (int i = 0; i < 2; i++) {
        buffer_free(&reader->statements[i].tokens);
        buffer_free(&reader->statements[i].text);
    }
    buffer_free(&reader->batch.room.buffer);
    buffer_free(&reader->diagram.signs);
    buffer_free(&reader->room);
    free(reader);
    return read;
}
