#include "formation/solve/tabu.h"

#include "base/bits.h"

#include <assert.h>
#include <string.h>

// A bar lasts 2 to 9 moves. Every so many moves, one lifts two pieces, to shake the formation up.
enum { SHORTEST_BAR = 2, BAR_SPREAD = 8, MOVES_PER_KICK = 400 };

#define FOR_EVER UINT64_MAX

void tabu_start(struct tabu *tabu, const struct small_board *board, uint64_t seed) {
    const int n = board->n;
    memset(tabu, 0, sizeof *tabu);
    tabu->n = n;
    tabu->draws = seed;
    tabu->placement = empty_placement(n);
    for (int square = 0; square < n * n; square++) {
        tabu->barred_until[square] = has_bit(board->open[square / n], square % n) ? 0 : FOR_EVER;
        for (int row = 0; row < n; row++)
            for (uint32_t left = board->attacked[square / n][square % n][row]; left;
                 left &= left - 1) {
                assert(tabu->attacked_count[square] < MOST_ATTACKED);
                tabu->attacked[square][tabu->attacked_count[square]++] =
                    (uint16_t)(row * n + lowest_index(left));
            }
    }
}

// The same on every run, so that the same command draws the same formation.
static int draw(struct tabu *tabu, int limit) {
    return (int)(scramble(++tabu->draws) % (uint64_t)limit);
}

// `change` is 1 to put a piece on the square, and -1 to take it off.
static void change_square(struct tabu *tabu, int square, int change) {
    for (int i = 0; i < tabu->attacked_count[square]; i++) {
        const int other = tabu->attacked[square][i];
        tabu->attackers[other] = (uint8_t)(tabu->attackers[other] + change);
        tabu->attacker_sum[other] = (uint16_t)(tabu->attacker_sum[other] + change * square);
    }
    tabu->pieces += change;
    tabu->placement.column[square / tabu->n] = change > 0 ? square % tabu->n : NO_PIECE;
    if (change < 0) // or the next move would put it back
        tabu->barred_until[square] = tabu->moves + SHORTEST_BAR + (uint64_t)draw(tabu, BAR_SPREAD);
}

// A random square with so many attackers that is neither taken nor barred, or -1.
static int find_square(struct tabu *tabu, uint8_t attackers) {
    int found[MAX_SQUARES], count = 0;
    const uint8_t *const all = tabu->attackers, *const end = all + tabu->n * tabu->n;
    for (const uint8_t *at = all; (at = memchr(at, attackers, (size_t)(end - at))); at++) {
        const int square = (int)(at - all);
        const bool taken = attackers && tabu->attacker_sum[square] == square;
        if (!taken && tabu->barred_until[square] <= tabu->moves)
            found[count++] = square;
    }
    return count ? found[draw(tabu, count)] : -1;
}

void tabu_move(struct tabu *tabu) {
    int square = find_square(tabu, 0);
    if (++tabu->moves % MOVES_PER_KICK && square < 0)
        square = find_square(tabu, 1);
    if (square < 0)
        square = find_square(tabu, 2);
    while (square < 0 || tabu->barred_until[square] == FOR_EVER)
        square = draw(tabu, tabu->n * tabu->n);
    if (tabu->attackers[square] == 1)
        change_square(tabu, tabu->attacker_sum[square], -1);
    for (int i = 0; tabu->attackers[square]; i++) {
        const int other = tabu->attacked[square][i];
        if (tabu->placement.column[other / tabu->n] == other % tabu->n)
            change_square(tabu, other, -1);
    }
    change_square(tabu, square, 1);
}
