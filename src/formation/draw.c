#include "formation/draw.h"

#define BETWEEN_BOARDS "     "

// Lists run to billions of lines, and printf would be most of their time.
static void put_number(FILE *out, int from_zero) {
    if (from_zero >= 9)
        putc_unlocked('0' + (from_zero + 1) / 10, out);
    putc_unlocked('0' + (from_zero + 1) % 10, out);
}

void print_columns(FILE *out, const struct placement *placement) {
    for (int row = 0; row < placement->n; row++) {
        put_number(out, placement->column[row]);
        putc_unlocked(row + 1 < placement->n ? ' ' : '\n', out);
    }
}

void print_pairs(FILE *out, const struct placement *placement) {
    bool first = true;
    putc_unlocked('(', out);
    for (int row = 0; row < placement->n; row++) {
        if (placement->column[row] == NO_PIECE)
            continue;
        fputs_unlocked(first ? "" : "), (", out);
        first = false;
        put_number(out, row);
        putc_unlocked(',', out);
        put_number(out, placement->column[row]);
    }
    fputs_unlocked(")\n", out);
}

void print_boards(FILE *out, const struct placement *placements, int count) {
    const int n = placements[0].n;
    for (int row = 0; row < n; row++)
        for (int board = 0; board < count; board++) {
            for (int column = 0; column < n; column++) {
                if (column)
                    putc_unlocked(' ', out);
                putc_unlocked(placements[board].column[row] == column ? '*' : '.', out);
            }
            fputs_unlocked(board + 1 < count ? BETWEEN_BOARDS : "\n", out);
        }
}

int boards_abreast(int n, int width) {
    const int gap = (int)sizeof BETWEEN_BOARDS - 1, fitting = (width + gap) / (2 * n - 1 + gap);
    return fitting > 1 ? fitting : 1;
}
