// Lists: of columns, like `2 4 1 3`, or of squares, like `(1,2) (2,4)` and `b1 d2`.
#include "formation/read/grammar.h"

enum item { ITEM_SQUARE, ITEM_BARE_PAIR, ITEM_COLUMN, ITEM_KINDS };

static bool take_number(struct span *span, int *number) {
    const bool found = is_kind(*span, 0, NUMBER);
    *number = found ? span->at->value : 0;
    *span = after(*span, found);
    return found;
}

// `3`, or `row: 3`. `axis` comes in as the one that its place says.
static bool take_coordinate(struct span *span, enum axis *axis, struct written *square) {
    const bool named = is_sign(*span, 1, ":=") && is_named(*span, 0, ROWS "|" COLUMNS);
    *axis = named ? axis_named(slice(*span, 0, 1)) : *axis;
    *span = after(*span, 2 * named);
    return take_number(span, *axis == AXIS_ROW ? &square->row : &square->column);
}

// `c1`, `Qc1`, `(1,3)`, or `at(1,3).` if all the list's pairs have that name.
static bool take_square(struct span *span, struct written *square, struct list *list) {
    *span = after(*span, is_sign(*span, 0, "Q") && is_kind(*span, 1, CHESS));
    if ((square->chess = is_kind(*span, 0, CHESS))) {
        square->row = span->at->value;
        square->column = letter_of(span->at);
        *span = after(*span, 1);
        return true;
    }
    const bool named = is_sign(*span, 1, "(") && !span->at[1].gap && letter_of(span->at);
    if (list->count && stem_of(list->name) != stem_of(slice(*span, 0, named)))
        return false;
    list->name = slice(*span, 0, named);
    *span = after(*span, named);
    enum axis first = AXIS_ROW, second = AXIS_COLUMN;
    if (!take_sign(span, OPENERS) || !take_coordinate(span, &first, square))
        return false;
    take_sign(span, ",;");
    const bool closed = take_coordinate(span, &second, square) && take_sign(span, CLOSERS);
    take_sign(span, named ? "." : "");
    return closed && first != second;
}

// Takes what stands between two items, and gives its width. Between squares, a dash is a range.
static int take_joint(struct span *span, struct list *list) {
    int width = 0, tabs = 0, signs = 0;
    char separator = ' ';
    while (take_sign(span, list->columns ? SEPARATORS "-" : SEPARATORS)) {
        const struct token *const sign = span->at - 1;
        width += sign->gap + (sign->sign == '\t' ? TAB_WIDTH : 0);
        ++*(sign->sign == '\t' ? &tabs : &signs);
        separator = (char)(sign->sign == '\t' ? separator : sign->sign);
    }
    if (!span->count)
        return 0;
    const bool negative = span->at[-1].sign == '-' && !span->at->gap && (width || signs > 1);
    if (negative || (list->separator && separator != list->separator))
        list->doubt = "with different separators, these may be columns, pairs or negative numbers";
    else if ((signs ? signs : tabs) > 1 && !list->doubt)
        list->doubt = "a row has no column";
    list->separator = separator;
    return width + span->at->gap;
}

static bool read_items(struct span span, enum item item, struct list *list) {
    for (int gap = 0; span.count; gap = take_joint(&span, list)) {
        struct written square = {.line = span.at->line, .gap = gap};
        if (item == ITEM_BARE_PAIR &&
            (is_sign(span, 3, ",") || !take_number(&span, &square.row) || !take_sign(&span, ",")))
            return false;
        if (item == ITEM_SQUARE ? !take_square(&span, &square, list)
                                : !take_number(&span, &square.column))
            return false;
        list->squares[list->count++] = square;
    }
    return true;
}

// Marks may be bare pairs, like `1,3 4,5`. In a file, one such pair on a line is two numbers.
bool read_list(struct reader *reader, struct span whole, struct list *list) {
    const int fewest_pairs = !reader->source.file ? 1 : reader->source.marks ? 2 : HUGE_NUMBER;
    struct written *const room = reader->room.data;
    *room = (struct written){.line = whole.count ? whole.at->line : 0};
    struct span span = unpadded(whole);
    const int end = whole.count - 1, start = is_sign(whole, 0, "|") ? 1 : 0;
    span.count -= span.count > 1 && is_sign(span, span.count - 1, ".");
    // `(1,3)` is a square, but `[1,3]` is a list of two numbers.
    const bool of_numbers = is_enclosed(span) && is_sign(span, 0, "[{") && is_kind(span, 1, NUMBER);
    for (enum item item = ITEM_SQUARE; item < ITEM_KINDS; item++)
        for (int brackets = of_numbers; brackets <= is_enclosed(span); brackets++) {
            *list = (struct list){room, .columns = item == ITEM_COLUMN, .bracketed = brackets};
            list->ends_in_comma = is_sign(whole, end, ",") && !is_sign(whole, end - 1, ",");
            list->first_cell_empty = is_sign(whole, start, ",;|");
            if (read_items(slice(span, brackets, span.count - brackets), item, list) &&
                (item != ITEM_BARE_PAIR || list->count >= fewest_pairs))
                return true;
        }
    return false;
}
