// Decides where one placement ends and the next begins, among lists on neighbouring lines. A part
// is one list, or a run of lines with a single square each. Each part is a placement, but the batch
// holds parts back while they could be one placement broken over lines, like `1 5 8 6` above
// `3 7 2 4`, which is refused. In a file of marks, all the squares are one part.
#include "formation/read/grammar.h"

#define SEQUEL "this may go on from line %ld; put each placement on one line, in brackets"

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

// `2 4` alone is two columns, but not as marks. Such lines are squares if they make a whole board.
static bool deliver_two_numbers(struct reader *reader, struct list part) {
    const struct written top = part.squares[0];
    const bool marks = reader->source.marks, sized = reader->size_line;
    struct written two[] = {{.column = top.row, .line = top.line}, {.column = top.column}};
    if (part.count == 1 && !marks)
        return deliver_list(reader, (struct list){two, 2, .columns = true}, true);
    bool header = !sized && top.row == 0 && top.column == 1; // a data frame's `0,1`
    for (int i = 0; i < part.count; i++)
        header &= part.squares[i].column != 0;
    const bool whole = marks || sized || part.count == MAX(3, board_size(reader, part));
    if (header || part.count == 1 || !whole)
        return REFUSE(reader, top.line, "two numbers may be columns or a header; use (row,column)");
    return deliver_list(reader, part, false);
}

static bool deliver_part(struct reader *reader, struct list part) {
    if (part.two_numbers)
        return deliver_two_numbers(reader, part);
    const bool added_up = part.squares->single && part.count > 1 && !reader->source.marks;
    const int width = added_up && !part.family ? listing_width(part) : 0;
    if (!added_up || (!width && part.count <= board_size(reader, part)))
        return deliver_list(reader, part, part.squares->single && part.count == 1);
    if (!width || (part.squares[part.count - 1].row != width && part.count <= width + 2))
        return REFUSE(reader, part.squares->line,
                      "the squares from here on may be one placement or several; use brackets");
    for (int i = 0; i < part.count; i++)
        if (!deliver_list(reader, (struct list){.squares = part.squares + i, .count = 1}, false))
            return false;
    return true;
}

static bool deliver_parts(struct reader *reader) {
    struct list part = reader->batch.held;
    reader->batch.parts = reader->batch.held.count = 0;
    reader->batch.room.size = 0;
    reader->batch.growing = false;
    for (int left = part.count; left > 0; left -= part.count, part.squares += part.count) {
        part.count = 1;
        while (part.count < left && !part.squares[part.count].starts_part)
            part.count++;
        if (!deliver_part(reader, part))
            return false;
    }
    return true;
}

static bool may_be_one_placement(struct list held, int size) {
    bool distinct = true, rows_count_up = true, rows_rise = true, columns_rise = true;
    for (const struct written *at = held.squares + 1; at < held.squares + held.count; at++) {
        for (const struct written *other = held.squares; distinct && other < at; other++)
            distinct = held.columns ? other->column != at->column : other->row != at->row;
        rows_count_up &= held.squares->row <= 1 && at->row == at[-1].row + 1;
        rows_rise &= at->row >= at[-1].row;
        columns_rise &= at->column >= at[-1].column;
    }
    if (held.columns) // If the largest column was mistyped, the size is guessed one too small.
        return distinct || held.count == size || held.count == size + 1;
    return rows_count_up || (held.count == size && (distinct || rows_rise || columns_rise));
}

// Ends the last part. Refuses parts that may be one placement, and delivers those too many for one.
static bool close_part(struct reader *reader) {
    struct batch *const batch = &reader->batch;
    const struct list held = batch->held;
    batch->growing = false;
    const int size = board_size(reader, held), half = held.count / 2, top = held.squares->column;
    if (batch->parts > 1 && may_be_one_placement(held, size))
        return REFUSE(reader, held.squares[held.count - 1].line, SEQUEL, held.squares->line);
    // An index may lead each line, as in `1 2 4 1 3` above `2 3 1 4 2`, or `1 1 2` above `2 2 4`.
    const bool two_alike = batch->parts == 2 && held.columns && held.squares[half].starts_part;
    const bool numbered = two_alike && top <= 1 && held.squares[half].column == top + 1;
    if (numbered && (half > size || (half == 3 && size > 3)))
        return REFUSE(reader, held.squares->line, "each line may start with a column or an index");
    batch->settled |= held.count > LARGEST_BOARD || (batch->parts > 1 && held.count > size);
    return !batch->settled || deliver_parts(reader);
}

// Whether the list may be more of the placement that the batch began. One that has brackets or a
// label of its own is whole; but not `Queen 2: (2,4)`, nor `at(1,2) at(2,4)`.
static bool joins_batch(const struct reader *reader, struct list list) {
    const struct list held = reader->batch.held;
    if (reader->source.marks)
        return !list.columns && !held.columns;
    return held.squares && list.columns == held.columns && list.two_numbers == held.two_numbers &&
           list.family == held.family && list.squares->chess == held.squares->chess &&
           (list.squares->single || list.name.count || (!list.family && !list.bracketed));
}

// Single squares add to the part that is growing. Any other list is a part in itself.
static bool hold_list(struct reader *reader, struct list list) {
    struct batch *const batch = &reader->batch;
    struct written *const at = list.squares;
    if (!at->single && batch->growing && !close_part(reader))
        return false;
    if (batch->held.count > 2 * HUGE_NUMBER)
        return REFUSE(reader, at->line, "a placement may name two million squares at most");
    at->starts_part = !batch->growing;
    if (!bytes_append(&batch->room, at, (size_t)list.count * sizeof *at))
        return FAIL_MEMORY(reader->error);
    batch->held = batch->parts ? batch->held : list;
    batch->held.squares = ITEMS(batch->room, struct written);
    batch->held.count = (int)ITEM_COUNT(batch->room, struct written);
    batch->parts += at->starts_part;
    batch->growing = at->single;
    batch->ends_in_comma = list.ends_in_comma && !at->single && !list.bracketed;
    return at->single || close_part(reader);
}

bool add_list(struct reader *reader, struct list list) {
    const struct batch *const batch = &reader->batch;
    struct written *const at = list.squares;
    const bool marks = reader->source.marks, one_number = list.columns && list.count == 1;
    const bool two_numbers = list.columns && list.count == 2 && reader->size != 2;
    // A tail is like `2 4` below columns, or any list below `(1,2), (2,4),`.
    const bool tail = batch->held.columns ? one_number || two_numbers : batch->ends_in_comma;
    if (batch->parts && !marks && tail && !list.family && !list.bracketed)
        return REFUSE(reader, at->line, SEQUEL, batch->held.squares->line);
    if (batch->parts && marks && list.family && list.family != batch->held.family)
        return REFUSE(reader, at->line, "a new label starts; keep one kind of square in the file");
    if (!list.count || one_number)
        return end_batch(reader) && deliver_list(reader, list, one_number);
    if (two_numbers) {
        *at = (struct written){.row = at[0].column, .column = at[1].column, .line = at->line};
        list = (struct list){at, 1, .two_numbers = true, .family = list.family};
    }
    at->single = !list.columns && (marks || (list.count == 1 && !list.bracketed));
    return (joins_batch(reader, list) || end_batch(reader)) && hold_list(reader, list);
}

bool pause_batch(struct reader *reader) {
    if (reader->source.marks)
        return true;
    if (reader->batch.growing && !close_part(reader))
        return false;
    reader->batch.settled = false;
    const struct list held = reader->batch.held;
    return held.count < 2 || held.count < board_size(reader, held) || deliver_parts(reader);
}

bool end_batch(struct reader *reader) { return pause_batch(reader) && deliver_parts(reader); }
