// Decides where one placement ends and the next begins, among lists on neighbouring lines.
// A list is a placement, and so is a run of lines with one square each. Such parts are held back
// while they could be one placement that was broken over lines, which is refused. In a file of
// given or blocked squares, all the squares are one part.
#include "formation/read/grammar.h"

#define SEQUEL "this may go on from line %ld; put each placement on one line, in brackets"

static struct list held_in(const struct batch *batch) {
    return (struct list){.squares = ITEMS(batch->squares, struct written),
                         .count = (int)ITEM_COUNT(batch->squares, struct written),
                         .columns = batch->first.columns};
}

// `list -k 1` prints every square in order, or with --fundamental a triangle of them. This gives
// the width of such a listing, or of its start; or else zero.
static int listing_width(struct list part) {
    int width = 0, row = 1, column = 1;
    for (int i = 0; i < part.count; i++)
        width = MAX(width, part.squares[i].column);
    for (const struct written *at = part.squares; at < part.squares + part.count; at++) {
        if (at->chess || at->row != row ||
            (at->column != column && (column > 1 || at->column != row)))
            return 0;
        row += at->column == width;
        column = at->column == width ? 1 : at->column + 1;
    }
    return width > 1 ? width : 0;
}

// Two bare numbers are columns if their line is alone, and squares if such lines are a whole board.
static bool deliver_bare_pairs(struct reader *reader, struct list part) {
    const struct written top = part.squares[0];
    const bool marks = reader->source.marks, sized = reader->size_line;
    struct written two[] = {{.column = top.row, .line = top.line}, {.column = top.column}};
    if (part.count == 1 && !(marks && (sized || reader->batch.first.separator != ' ')))
        return deliver_list(reader, (struct list){.squares = two, .count = 2, .columns = true},
                            true);
    bool header = !sized && top.row == 0 && top.column == 1; // a data frame's `0,1`
    for (int i = 0; i < part.count; i++)
        header &= part.squares[i].column != 0;
    if (header || part.count == 1 ||
        (!marks && !sized && part.count != MAX(3, board_size(reader, part))))
        return refuse(reader, top.line,
                      "two numbers may be columns or a header; write (row,column)");
    return deliver_list(reader, part, false);
}

static bool deliver_part(struct reader *reader, struct list part) {
    if (reader->batch.bare)
        return deliver_bare_pairs(reader, part);
    if (reader->source.marks || !part.squares->alone || part.count == 1)
        return deliver_list(reader, part, part.squares->alone && part.count == 1);
    const int width = reader->batch.label ? 0 : listing_width(part);
    if (!width && part.count <= board_size(reader, part))
        return deliver_list(reader, part, false);
    if (!width || (part.squares[part.count - 1].row != width && part.count <= width + 2))
        return refuse(reader, part.squares->line,
                      "the squares from here on may be one placement or several; use brackets");
    for (int i = 0; i < part.count; i++)
        if (!deliver_list(reader, (struct list){.squares = part.squares + i, .count = 1}, false))
            return false;
    return true;
}

static bool deliver_parts(struct reader *reader) {
    const struct list held = held_in(&reader->batch);
    struct list part = held;
    reader->batch.squares.size = 0;
    reader->batch.parts = 0;
    for (int end = 1; end <= held.count; end++)
        if (end == held.count || held.squares[end].starts_part) {
            part.count = (int)(held.squares + end - part.squares);
            if (!deliver_part(reader, part))
                return false;
            part.squares += part.count;
        }
    return true;
}

// Columns may if they fill the board or all differ. Squares may if their rows count up, or if they
// fill the board and are in order or in different rows.
static bool may_be_one_placement(struct list held, int size) {
    bool distinct = true, counting = true, rows_rise = true, columns_rise = true;
    for (const struct written *at = held.squares + 1; at < held.squares + held.count; at++) {
        for (const struct written *other = held.squares; distinct && other < at; other++)
            distinct = held.columns ? other->column != at->column : other->row != at->row;
        counting &= held.squares->row <= 1 && at->row == at[-1].row + 1;
        rows_rise &= at->row >= at[-1].row;
        columns_rise &= at->column >= at[-1].column;
    }
    if (held.columns) // a slip may hide the last column
        return distinct || held.count == size || held.count == size + 1;
    return counting || (held.count == size && (distinct || rows_rise || columns_rise));
}

// Once a part is complete, this refuses what may be one placement, or delivers what cannot be.
static bool weigh_parts(struct reader *reader) {
    struct batch *const batch = &reader->batch;
    const struct list held = held_in(batch);
    const int size = board_size(reader, held), half = held.count / 2, top = held.squares->column;
    batch->growing = false;
    if (batch->parts > 1 && may_be_one_placement(held, size))
        return refuse(reader, held.squares[held.count - 1].line, SEQUEL, held.squares->line);
    if (batch->parts == 2 && held.columns && held.squares[half].starts_part &&
        (half > size || (half == 3 && size > 3)) && top <= 1 &&
        held.squares[half].column == top + 1)
        return refuse(reader, held.squares->line, "each line may start with a column or an index");
    batch->settled |= held.count > LARGEST_BOARD || (batch->parts > 1 && held.count > size);
    return !batch->settled || deliver_parts(reader);
}

// `label` is a stem, or zero for none.
bool add_list(struct reader *reader, struct list *list, unsigned label) {
    struct batch *const batch = &reader->batch;
    struct written *const square = list->squares;
    const bool marks = reader->source.marks, plain = !label && !list->bracketed;
    const bool bare = list->columns && list->count == 2 && reader->size != 2;
    const bool brief = bare || (list->columns && list->count == 1);
    if (batch->parts && plain && !marks && (batch->first.columns ? brief : batch->open))
        return refuse(reader, square->line, SEQUEL, held_in(batch).squares->line);
    if (batch->parts && marks && label && label != batch->label)
        return refuse(reader, square->line,
                      "a new label starts; keep one kind of square in the file");
    if (!list->count || (brief && !bare))
        return end_batch(reader) && deliver_list(reader, *list, brief);
    if (bare) {
        *square = (struct written){
            .row = square[0].column, .column = square[1].column, .line = square->line};
        *list = (struct list){.squares = square, .count = 1, .separator = list->separator};
    }
    const bool alone = !list->columns && (marks || (list->count == 1 && !list->bracketed));
    const bool alike = list->columns == batch->first.columns && bare == batch->bare &&
                       label == batch->label && square->chess == batch->chess;
    const bool goes_on =
        marks ? alone && !batch->first.columns : alike && (alone || plain || list->name.count);
    if (goes_on ? !alone && batch->growing && !weigh_parts(reader) : !end_batch(reader))
        return false;
    if (!batch->parts)
        *batch = (struct batch){
            batch->squares,           *list, label, .bare = bare, .chess = square->chess,
            .settled = batch->settled};
    batch->parts += square->starts_part = !batch->growing;
    batch->growing = square->alone = alone;
    batch->open = list->ends_in_comma && !alone && !list->bracketed;
    if (held_in(batch).count > 2 * HUGE_NUMBER)
        return refuse(reader, square->line, "a placement may name two million squares at most");
    if (!bytes_append(&batch->squares, square, (size_t)list->count * sizeof *square))
        return FAIL_MEMORY(reader->error);
    return alone || weigh_parts(reader);
}

bool pause_batch(struct reader *reader) {
    if (reader->source.marks)
        return true;
    if (reader->batch.growing && !weigh_parts(reader))
        return false;
    reader->batch.settled = false;
    const struct list held = held_in(&reader->batch);
    return held.count < 2 || held.count < board_size(reader, held) || deliver_parts(reader);
}

bool end_batch(struct reader *reader) {
    const bool ended = (!reader->batch.growing || weigh_parts(reader)) && deliver_parts(reader);
    reader->batch.settled = false;
    return ended;
}
