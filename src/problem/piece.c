#include "problem/piece.h"

#include "base/u128.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

// What users may type. Nothing is ever written by this table, so a new row changes no file or
// output.
static const struct {
    const char *name;
    struct piece piece;
} named[] = {
    {"queen", {0, 0, false}},           {"queens", {0, 0, false}},
    {"superqueen", {1, 2, false}},      {"superqueens", {1, 2, false}},
    {"amazon", {1, 2, false}},          {"amazons", {1, 2, false}},
    {"queen+knight", {1, 2, false}},    {"queen+camel", {1, 3, false}},
    {"queen+giraffe", {1, 4, false}},   {"queen+zebra", {2, 3, false}},
    {"queen+nightrider", {1, 2, true}},
};
enum { NAMED = sizeof named / sizeof *named };

static bool spans(int step, int distance, int wrap) {
    return wrap ? (distance - step) % wrap == 0 || (distance + step) % wrap == 0 : distance == step;
}

static bool moves_join(int down, int across, bool rides, int rows, int columns, int wrap) {
    if (!rides)
        return spans(down, rows, wrap) && spans(across, columns, wrap);
    // A ride that ends so many rows away has gone round the torus fewer than `down` times.
    for (int turns = 0; turns < (wrap ? down : 1); turns++) {
        const int travelled = rows + turns * wrap;
        if (travelled % down == 0 && (wrap || travelled) &&
            spans(travelled / down * across, columns, wrap))
            return true;
    }
    return false;
}

bool leap_joins(struct piece piece, int rows, int columns, int wrap) {
    assert(rows >= 0 && columns >= 0);
    return has_leap(piece) &&
           (moves_join(piece.near, piece.far, piece.rides, rows, columns, wrap) ||
            moves_join(piece.far, piece.near, piece.rides, rows, columns, wrap));
}

struct short_text piece_name(struct piece piece) {
    struct short_text name = {0};
    if (same_piece(piece, QUEEN))
        APPEND(name.text, "queen");
    else if (same_piece(piece, SUPERQUEEN))
        APPEND(name.text, "superqueen");
    else
        APPEND(name.text, "queen+%s:%d,%d", piece.rides ? "rider" : "leaper", piece.near,
               piece.far);
    return name;
}

struct short_text piece_plural(struct piece piece) {
    struct short_text name = piece_name(piece);
    APPEND(name.text, strchr(name.text, '+') ? " pieces" : "s");
    return name;
}

static bool skip(const char **cursor, const char *word) {
    const bool found = strncmp(*cursor, word, strlen(word)) == 0;
    *cursor += found ? strlen(word) : 0;
    return found;
}

static bool read_moves(const char *at, struct piece *piece, struct error *error) {
    skip(&at, "queen+");
    const bool rides = skip(&at, "rider");
    if (!rides && !skip(&at, "leaper"))
        return FAIL(error, EXIT_USAGE,
                    "the pieces are superqueen, queen, queen+leaper:R,S and queen+rider:R,S");
    u128 a, b;
    at += strspn(at, ":([");
    if (!scan_decimal(&at, &a) || !skip(&at, ",") || !scan_decimal(&at, &b) || at[strspn(at, ")]")])
        return FAIL(error, EXIT_USAGE, "a leap is two numbers, as in queen+leaper:1,3");
    if (a == 0 || b == 0 || a > LONGEST_LEAP || b > LONGEST_LEAP)
        return FAIL(error, EXIT_USAGE, "R and S must be 1 to %d%s", LONGEST_LEAP,
                    a && b ? "" : "; with a 0 the leap is no more than a queen's move");
    if (a == b)
        return FAIL(error, EXIT_USAGE, "R and S must differ, or the leap is a queen's move");
    *piece = (struct piece){(int)(a < b ? a : b), (int)(a < b ? b : a), rides};
    return true;
}

bool piece_named(const char *name, struct piece *piece, struct error *error) {
    struct short_text word = {0};
    for (; *name; name++)
        if (!isspace((unsigned char)*name))
            APPEND(word.text, "%c", tolower((unsigned char)*name));
    for (int i = 0; i < NAMED; i++)
        if (strcmp(word.text, named[i].name) == 0) {
            *piece = named[i].piece;
            return true;
        }
    return read_moves(word.text, piece, error);
}
