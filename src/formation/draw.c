#include "formation/draw.h"

#include "formation/placement.h"

#define BETWEEN_BOARDS "     "

// Lists run to billions of lines, and printf would be most of their time.
static void put_number(FILE *out, int number) {
    if (number >= 10)
        put_number(out, number / 10);
    putc_unlocked('0' + number % 10, out);
}

void print_columns(FILE *out, int n, const int *column) {
    for (int row = 0; row < n; row++) {
        put_number(out, column[row] + 1);
        putc_unlocked(row + 1 < n ? ' ' : '\n', out);
    }
}

void print_pairs(FILE *out, int n, const int *column) {
    bool first = true;
    putc_unlocked('(', out);
    for (int row = 0; row < n; row++) {
        if (column[row] == NO_PIECE)
            continue;
        fputs_unlocked(first ? "" : "), (", out);
        first = false;
        put_number(out, row + 1);
        putc_unlocked(',', out);
        put_number(out, column[row] + 1);
    }
    fputs_unlocked(")\n", out);
}

void print_boards(FILE *out, int n, const int *const *boards, int count) {
    for (int row = 0; row < n; row++)
        for (int board = 0; board < count; board++) {
            for (int column = 0; column < n; column++) {
                if (column)
                    putc_unlocked(' ', out);
                putc_unlocked(boards[board][row] == column ? '*' : '.', out);
            }
            fputs_unlocked(board + 1 < count ? BETWEEN_BOARDS : "\n", out);
        }
}

int boards_abreast(int n, int width) {
    const int gap = (int)sizeof BETWEEN_BOARDS - 1, fitting = (width + gap) / (2 * n - 1 + gap);
    return fitting > 1 ? fitting : 1;
}
