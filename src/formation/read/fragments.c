#include "formation/read/fragments.h"

#include <assert.h>

static void copy_squares(const struct fragments *fragments, int first, int count,
                         struct formation *to) {
    start_formation(to, 0);
    to->notation = fragments->held.notation;
    for (int i = 0; i < count; i++)
        add_piece(to, fragments->held.squares[first + i]);
}

static int board_size(const struct fragments *fragments, const struct formation *written) {
    const int size = fragments->sink->size;
    return size ? size : size_needed(written, fragments->columns);
}

static bool is_full(const struct fragments *fragments, const struct formation *written) {
    return written->pieces >= board_size(fragments, written);
}

static bool fit_and_deliver(struct sink *sink, struct formation *written, bool columns, bool scrap,
                            long line, struct error *error) {
    if (fit_to_board(written, columns, sink->size, error))
        return (scrap ? deliver_scrap : deliver)(sink, written, line, error);
    sink->blamed_line = line;
    return false;
}

enum listing { NOT_LISTED, PARTLY_LISTED, LISTED };

// `list -k 1` prints every square in order, or with --fundamental a triangle of them.
static enum listing as_listing(const struct formation *written) {
    const int width = size_needed(written, false);
    const struct square *const squares = written->squares, last = squares[written->pieces - 1];
    if (width == 1 || squares[0].row != 1 || squares[0].column != 1)
        return NOT_LISTED;
    for (int i = 1; i < written->pieces; i++) {
        const struct square was = squares[i - 1], now = squares[i];
        if (was.column < width
                ? now.row != was.row || now.column != was.column + 1
                : now.row != was.row + 1 || (now.column != 1 && now.column != now.row))
            return NOT_LISTED;
    }
    return last.row == width || written->pieces > width + 2 ? LISTED : PARTLY_LISTED;
}

// The header that a data frame gives two nameless columns.
static bool starts_with_header(const struct formation *written) {
    for (int i = 0; i < written->pieces; i++)
        if (written->squares[i].column == 0)
            return false;
    return written->squares[0].row == 0 && written->squares[0].column == 1;
}

static bool deliver_lone_squares(struct fragments *fragments, struct part part,
                                 struct formation *written, struct error *error) {
    struct sink *const sink = fragments->sink;
    const bool bare = fragments->bare_pairs;
    if (bare && part.pieces == 1) {
        const struct square two = written->squares[0];
        written->squares[0].column = two.row;
        add_piece(written, two);
        return sink->just_one && fragments->separator == ','
                   ? REFUSE_LINE(sink, part.line, error,
                                 "two numbers may be a square or two columns; write (row,column)")
                   : fit_and_deliver(sink, written, true, true, part.line, error);
    }
    const bool whole = sink->just_one || (part.pieces > 2 && is_full(fragments, written));
    if (bare && (!whole || starts_with_header(written)))
        return REFUSE_LINE(sink, part.line, error,
                           "two numbers may be a square, columns or a header; write (row,column), "
                           "or head the table with row,col");
    if (sink->just_one || part.pieces == 1)
        return fit_and_deliver(sink, written, false, part.pieces == 1, part.line, error);
    const bool as_list_writes = part.plain && !bare && written->notation != NOTATION_CHESS;
    const enum listing listing = as_list_writes ? as_listing(written) : NOT_LISTED;
    for (int i = 0; listing == LISTED && i < part.pieces; i++) {
        copy_squares(fragments, part.first + i, 1, written);
        if (!fit_and_deliver(sink, written, false, false, part.line + i, error))
            return false;
    }
    if (listing == PARTLY_LISTED || (!listing && part.pieces > board_size(fragments, written)))
        return REFUSE_LINE(sink, part.line, error,
                           "the %d squares from here on may be one placement or several; put each "
                           "placement on one line, in brackets like [(1,3)]",
                           part.pieces);
    return listing == LISTED || fit_and_deliver(sink, written, false, false, part.line, error);
}

static bool deliver_parts(struct fragments *fragments, struct error *error) {
    const int count = fragments->part_count;
    fragments->part_count = 0;
    for (int i = 0; i < count; i++) {
        const struct part part = fragments->parts[i];
        struct formation written;
        copy_squares(fragments, part.first, part.pieces, &written);
        if (!(part.lone ? deliver_lone_squares(fragments, part, &written, error)
                        : fit_and_deliver(fragments->sink, &written, fragments->columns, false,
                                          part.line, error)))
            return false;
    }
    fragments->held.pieces = 0;
    return true;
}

// How the rows, or the columns, of some squares follow each other.
struct order {
    bool distinct, rising, counting;
};

static struct order order_of(const struct square *squares, int count, bool of_columns) {
    struct order order = {true, true, true};
    bool seen[LARGEST_BOARD + 1] = {0};
    for (int i = 0, last = 0; i < count; i++) {
        const int value = of_columns ? squares[i].column : squares[i].row;
        order.distinct &= value > LARGEST_BOARD || !seen[value];
        order.rising &= value >= last;
        order.counting &= i ? value == last + 1 : value <= 1;
        seen[value > LARGEST_BOARD ? 0 : value] |= value <= LARGEST_BOARD;
        last = value;
    }
    return order;
}

static bool may_be_one_placement(const struct fragments *fragments) {
    const struct formation *const held = &fragments->held;
    const int extra = held->pieces - board_size(fragments, held);
    const struct order rows = order_of(held->squares, held->pieces, false);
    const struct order columns = order_of(held->squares, held->pieces, true);
    if (fragments->columns)
        return extra == 0 || extra == 1 || columns.distinct; // a slip may hide the last column
    return rows.counting || (extra == 0 && (rows.distinct || rows.rising || columns.rising));
}

// Two lines of columns that start with 0 and 1, or 1 and 2, and make better sense without them.
static bool may_have_index(const struct fragments *fragments) {
    const struct square *const first = fragments->held.squares;
    const int length = fragments->parts[0].pieces;
    const struct square *const second = first + length;
    if (!fragments->columns || fragments->part_count != 2 || !fragments->parts[0].plain ||
        fragments->parts[1].pieces != length || fragments->sink->size == length ||
        first->column > 1 || second->column != first->column + 1)
        return false;
    int greatest = 0;
    for (int i = 0; i < 2 * length; i++)
        greatest = first[i].column > greatest ? first[i].column : greatest;
    const bool distinct =
        order_of(first, length, true).distinct && order_of(second, length, true).distinct;
    return greatest > length ? length == 3 : greatest < length && !distinct;
}

static bool refuse_sequel(struct fragments *fragments, long line, struct error *error) {
    fragments->part_count = 0;
    return REFUSE_LINE(fragments->sink, line, error,
                       "this may go on from line %ld, or be a placement of its own; put each "
                       "placement on one line, in brackets",
                       fragments->parts[0].line);
}

// Once a part is complete.
static bool weigh_parts(struct fragments *fragments, struct error *error) {
    fragments->growing = false;
    if (fragments->part_count > 1 && may_have_index(fragments))
        return REFUSE_LINE(
            fragments->sink, fragments->parts[0].line, error,
            "the first number of each line may be a column or an index; head an index "
            "with id, or put each placement in brackets");
    if (fragments->part_count > 1 && may_be_one_placement(fragments))
        return refuse_sequel(fragments, fragments->parts[fragments->part_count - 1].line, error);
    const int most = board_size(fragments, &fragments->held);
    fragments->settled |= fragments->held.pieces > LARGEST_BOARD ||
                          (fragments->part_count > 1 && fragments->held.pieces > most);
    return !fragments->settled || deliver_parts(fragments, error);
}

static bool check_columns(int size, const struct list *list, struct error *error) {
    const struct formation *const written = &list->formation;
    if (written->pieces == 1 && !list->bracketed && written->squares[0].column != 1)
        return FAIL(error, EXIT_USAGE,
                    "a lone number may be a size, a count or a column; write the columns on one "
                    "line, and put a space between them");
    if (list->doubt)
        return FAIL(error, EXIT_USAGE, "%s", list->doubt);
    return !list->padded || written->pieces == 2 ||
           written->pieces >= (size ? size : size_needed(written, true)) ||
           FAIL(error, EXIT_USAGE,
                "the first cell is empty, so a row may have no column; write (row,column) pairs");
}

bool add_list(struct fragments *fragments, struct list *list, uint64_t label, long line,
              struct error *error) {
    struct formation *const written = &list->formation;
    struct sink *const sink = fragments->sink;
    const bool brief = list->columns && written->pieces <= 2 && sink->size != written->pieces;
    if (brief && !label && !list->bracketed && fragments->columns && fragments->part_count)
        return refuse_sequel(fragments, line, error);
    if (list->columns && !check_columns(sink->size, list, error))
        return false;
    const bool bare = list->columns && written->pieces == 2 && sink->size != 2;
    if (bare) {
        written->squares[0] =
            (struct square){written->squares[0].column, written->squares[1].column};
        written->pieces = 1;
    }
    const bool columns = list->columns && !bare;
    const bool lone = bare || (!columns && written->pieces > 0 &&
                               (sink->just_one || (written->pieces == 1 && !list->bracketed)));
    if (columns && written->pieces == 1)
        return end_lists(fragments, error) &&
               fit_and_deliver(sink, written, true, true, line, error);
    const uint64_t style = list->style + (bare ? 4U : 0U) + (lone && !sink->just_one ? label : 0);
    const bool starts_anew = style != fragments->style || (!lone && (label || list->bracketed));
    if (starts_anew ? !end_lists(fragments, error)
                    : !lone && fragments->growing && !weigh_parts(fragments, error))
        return false;
    fragments->style = style;
    fragments->columns = columns;
    fragments->bare_pairs = bare;
    fragments->separator = list->separator;
    if (!written->pieces || fragments->held.pieces + written->pieces > MOST_SQUARES)
        return lone ? FAIL(error, EXIT_USAGE, "a placement may name %d squares at most",
                           MOST_SQUARES)
                    : end_lists(fragments, error) &&
                          fit_and_deliver(sink, written, columns, false, line, error);
    assert(fragments->part_count <= LARGEST_BOARD); // each has a square, or they would be settled
    if (!fragments->growing)
        fragments->parts[fragments->part_count++] =
            (struct part){fragments->held.pieces, 0, line, lone, !label && !list->bracketed};
    fragments->parts[fragments->part_count - 1].pieces += written->pieces;
    fragments->held.notation = written->notation;
    for (int i = 0; i < written->pieces; i++)
        add_piece(&fragments->held, written->squares[i]);
    fragments->growing = lone;
    return lone || weigh_parts(fragments, error);
}

bool pause_lists(struct fragments *fragments, struct error *error) {
    if (fragments->sink->just_one)
        return true;
    if (fragments->growing && !weigh_parts(fragments, error))
        return false;
    fragments->settled = false;
    const bool whole = fragments->held.pieces > 1 && is_full(fragments, &fragments->held);
    return !whole || deliver_parts(fragments, error);
}

bool end_lists(struct fragments *fragments, struct error *error) {
    const bool ended =
        (!fragments->growing || weigh_parts(fragments, error)) && deliver_parts(fragments, error);
    fragments->settled = false;
    return ended;
}

void salvage_lists(struct fragments *fragments) {
    struct error ignored;
    if (fragments->part_count == 1 && !fragments->parts[0].lone &&
        is_full(fragments, &fragments->held))
        deliver_parts(fragments, &ignored);
}
