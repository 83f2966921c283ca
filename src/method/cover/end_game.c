// Builds the tables of an end game (loops/loops.h). A board has up to 1,369 squares, too many for a
// bitset that is copied at every move, so the live ones are renumbered as cells 0 to 255.
//
// They are not simply numbered in order. The cells of each exact line get different bit positions,
// whichever words they are in, so the kernel can OR a line's four words into one and lose nothing:
//
//   word 0   . a . . . .
//   word 1   . . . b . .      a, b and c are the cells of one line
//   word 2   c . . . . .
//   ORed     c a . b . .      and cell_at[line][bit] turns a bit back into its cell
#include "method/cover/end_game.h"

#include <assert.h>
#include <string.h>

struct square_list {
    int count;
    spot at[MAX_N * MAX_N];
};

static void add_cell(struct cell_set *set, int cell) {
    set->word[cell / 64] |= bit_at_64(cell % 64);
}

static void remove_cell(struct cell_set *set, int cell) {
    set->word[cell / 64] &= ~bit_at_64(cell % 64);
}

// Records that no solution holds both cells.
static void separate(struct game *game, int a, int b) {
    remove_cell(&game->compatible[a], b);
    remove_cell(&game->compatible[b], a);
}

// Gives each square the first free cell whose bit position no other square of its exact lines has.
// False if there is none.
static bool number_cells(const struct grid *grid, const struct square_list *live,
                         struct end_game *end) {
    struct game *const game = &end->game;
    uint64_t bits_used[MOST_EXACT_LINES] = {0};
    game->start = (struct cell_set){{0}};
    game->words = 1;
    for (int i = 0; i < live->count; i++) {
        const uint16_t *const lines = grid->line[live->at[i]];
        uint64_t used = 0;
        for (int family = 0; family < grid->exact_families; family++)
            used |= bits_used[lines[family]];
        int word = 0;
        while (word < SET_WORDS && !~(used | game->start.word[word]))
            word++;
        if (word == SET_WORDS)
            return false;
        const int bit = lowest_index(~(used | game->start.word[word]));
        for (int family = 0; family < grid->exact_families; family++)
            bits_used[lines[family]] |= bit_at_64(bit);
        add_cell(&game->start, 64 * word + bit);
        game->words = word < game->words ? game->words : word + 1;
        end->square[64 * word + bit] = live->at[i];
        end->cell[live->at[i]] = (uint8_t)(64 * word + bit);
    }
    return true;
}

static void add_line(struct game *game, const uint8_t *cells, int length, bool exact) {
    struct cell_set line = {{0}};
    for (int i = 0; i < length; i++)
        add_cell(&line, game->member[game->members++] = cells[i]);
    for (int i = 0; i < length; i++)
        for (int word = 0; word < SET_WORDS; word++)
            game->compatible[cells[i]].word[word] &= ~line.word[word];
    game->length[game->lines++] = (uint8_t)length;
    if (!exact)
        return;
    for (int i = 0; i < length; i++)
        game->cell_at[game->exact_lines][cells[i] % 64] = cells[i];
    game->on_line[game->exact_lines++] = line;
}

// Adds the lines of the families `first` to `last`. They go shortest first, so that the CPU
// predicts the kernel's switch on their lengths. A line that is not exact matters only if it has
// two cells.
static void add_families(const struct grid *grid, const struct square_list *live, int first,
                         int last, struct end_game *end) {
    const bool exact = first < grid->exact_families;
    const int first_line = grid->line[0][first];
    const int lines =
        (last + 1 < grid->families ? grid->line[0][last + 1] : grid->lines) - first_line;
    uint8_t length[MOST_LINES], cells[MOST_LINES][MAX_N];
    memset(length, 0, (size_t)lines);
    for (int i = 0; i < live->count; i++)
        for (int family = first; family <= last; family++) {
            const int line = grid->line[live->at[i]][family] - first_line;
            cells[line][length[line]++] = end->cell[live->at[i]];
        }
    // A bucket sort, with a linked list of the lines of each length.
    int16_t head[MAX_N + 1], next[MOST_LINES];
    memset(head, 0xFF, sizeof head);
    for (int line = 0; line < lines; line++) {
        next[line] = head[length[line]];
        head[length[line]] = (int16_t)line;
    }
    for (int size = exact ? 1 : 2; size <= grid->n; size++)
        for (int line = head[size]; line >= 0; line = next[line])
            add_line(&end->game, cells[line], size, exact);
}

static void add_leaps(const struct grid *grid, const struct position *position,
                      const struct square_list *live, struct end_game *end) {
    for (int i = 0; i < live->count; i++)
        for (int leap = 0; leap < LEAPS; leap++) {
            const spot to = grid->leap[live->at[i]][leap];
            if (to != NO_SPOT && has_spot(position->live, to))
                add_line(&end->game, (uint8_t[]){end->cell[live->at[i]], end->cell[to]}, 2, false);
        }
}

// Adds the torus's pruning to `compatible`. The kernel reads that table when it branches, but not
// for a forced move, so some solutions that break a rule get through. They are weighed as 0.
static void add_strikes(struct least_image *rule, const struct position *position,
                        const struct square_list *live, struct end_game *end) {
    enter_position(rule, position);
    struct strikes strikes;
    for (int i = 0; i < live->count; i++) {
        const int cell = end->cell[live->at[i]];
        strikes.count = 0;
        memcpy(strikes.live, position->live, sizeof strikes.live);
        if (!strike_squares(rule, live->at[i], position->placed, &strikes))
            remove_cell(&end->game.start, cell);
        for (int k = 0; k < strikes.count; k++)
            separate(&end->game, cell, end->cell[strikes.at[k]]);
    }
}

bool set_up_game(const struct grid *grid, struct least_image *rule, const struct position *position,
                 int most_cells, struct end_game *end) {
    struct game *const game = &end->game;
    struct square_list live;
    live.count = list_live(grid, position, live.at);
    if (live.count > most_cells || !number_cells(grid, &live, end))
        return false;
    memset(game->compatible, 0xFF, 64 * (size_t)game->words * sizeof *game->compatible);
    game->exact_lines = game->lines = game->members = 0;
    for (int family = 0; family < grid->exact_families; family++)
        add_families(grid, &live, family, family, end);
    assert(game->exact_lines == grid->exact_families * (grid->n - position->placed));
    if (grid->families > grid->exact_families)
        add_families(grid, &live, grid->exact_families, grid->families - 1, end);
    if (grid->leaps)
        add_leaps(grid, position, &live, end);
    for (int cell = 0; cell < 64 * game->words; cell++)
        add_cell(&game->compatible[cell], cell);
    if (rule)
        add_strikes(rule, position, &live, end);
    return true;
}
