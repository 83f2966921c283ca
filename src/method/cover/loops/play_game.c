// The end game: a depth-first search that takes a batch of states off its stack at a time. A state
// is the set of cells that are live or hold a piece, so a choice is one AND.
//
// A batch is turned into bit planes, swept for forced moves, and turned back. The sweeps also say
// which states are dead or solved, and find the others a line of two or three cells to branch on.
#include "method/cover/loops/bit_planes.h"
#include "method/cover/loops/sweep.h"

struct table {
    struct planes planes;
    uint64_t state[SET_WORDS][BATCH + 8]; // the batch, after its sweeps
    uint64_t line_bytes[8][WIDE_LANES];   // a byte for each state: see chosen_line
    const struct game *game;
    struct player *player;
    size_t size; // of the player's stack
};

static void load_planes(struct table *table) {
    for (int word = 0; word < table->game->words; word++) {
        wide bytes[64];
        spread_bytes(bytes, table->player->stack[word] + table->size);
        for (int first = 0; first < 64; first += 8) {
            wide v[8];
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                v[i] = bytes[first + i];
            transpose_eight(v, 1);
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                table->planes.cell[64 * word + first + i] = (struct cell){v[i], wide_splat(0)};
        }
    }
}

static void store_planes(struct table *table) {
    for (int word = 0; word < table->game->words; word++) {
        wide bytes[64];
        for (int first = 0; first < 64; first += 8) {
            const struct cell *const cells = &table->planes.cell[64 * word + first];
            wide v[8];
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                v[i] = cells[i].open | cells[i].placed;
            transpose_eight(v, 1);
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                bytes[first + i] = v[i];
        }
        gather_bytes(table->state[word], bytes);
    }
}

// Finds each state's first line of two cells, or else of three. The lines before it are counted in
// a Gray code, where a step changes one plane.
static void choose_lines(struct table *table, wide has_two) {
    _Static_assert(MOST_EXACT_LINES < 256, "a line's number has 8 planes");
    wide seen = wide_splat(0), number[8];
    for (int i = 0; i < 8; i++)
        number[i] = wide_splat(0);
    for (int line = 0; line < table->game->exact_lines; line++) {
        seen |= table->planes.two[line] | (table->planes.few[line] & ~has_two);
        number[lowest_index((uint64_t)line + 1)] ^= ~seen;
    }
    for (int i = 6; i >= 0; i--)
        number[i] ^= number[i + 1];
    transpose_eight(number, 1);
    memcpy(table->line_bytes, number, sizeof number);
}

ALWAYS_INLINE size_t chosen_line(const struct table *table, size_t index) {
    const size_t bit = index / WIDE_LANES;
    return table->line_bytes[bit % 8][index % WIDE_LANES] >> (bit & 56) & 0xFF;
}

ALWAYS_INLINE size_t list_states(wide states, uint16_t list[BATCH]) {
    uint64_t lanes[WIDE_LANES];
    wide_store(lanes, states);
    size_t count = 0;
    for (int lane = 0; lane < WIDE_LANES; lane++)
        for (uint64_t rest = lanes[lane]; rest; rest &= rest - 1)
            list[count++] = (uint16_t)(lowest_index(rest) * WIDE_LANES + lane);
    return count;
}

ALWAYS_INLINE struct cell_set state_at(const struct table *table, size_t index) {
    struct cell_set state;
    for (int word = 0; word < SET_WORDS; word++)
        state.word[word] = table->state[word][index];
    return state;
}

ALWAYS_INLINE void put_state(struct player *player, size_t at, const struct cell_set *state,
                             const struct cell_set *spared) {
    for (int word = 0; word < SET_WORDS; word++)
        player->stack[word][at] = state->word[word] & spared->word[word];
}

ALWAYS_INLINE uint64_t places_on(const struct cell_set *state, const struct cell_set *line) {
    uint64_t places = 0;
    for (int word = 0; word < SET_WORDS; word++)
        places |= state->word[word] & line->word[word];
    return places;
}

// The chosen lines have at most `ways` cells: some may have closed since they were counted.
ALWAYS_INLINE void branch(struct table *table, wide states, int ways) {
    const struct game *const game = table->game;
    struct player *const player = table->player;
    uint16_t list[BATCH];
    size_t size = table->size;
    for (size_t i = 0, count = list_states(states, list); i < count; i++) {
        const size_t line = chosen_line(table, list[i]);
        const struct cell_set state = state_at(table, list[i]);
        uint64_t rest = places_on(&state, &game->on_line[line]);
#pragma GCC unroll 3
        for (int child = 0; child < ways; child++, rest &= rest - 1) {
            const uint8_t cell = game->cell_at[line][lowest_index(rest | bit_at_64(63))];
            put_state(player, size, &state, &game->spared[cell]);
            size += rest != 0;
        }
    }
    table->size = size;
}

// For the one state in a hundred that had no line of under four cells.
static void branch_widely(struct table *table, wide states) {
    const struct game *const game = table->game;
    uint16_t list[BATCH];
    for (size_t i = 0, count = list_states(states, list); i < count; i++) {
        const struct cell_set state = state_at(table, list[i]);
        // A key is the cells beyond two, and the line. It wraps round where a line has its piece.
        unsigned best = UINT32_MAX;
        for (int line = 0; line < game->exact_lines && best >> 8 > 2; line++) {
            const unsigned cells = (unsigned)bit_count(places_on(&state, &game->on_line[line]));
            const unsigned key = (cells - 2) << 8 | (unsigned)line;
            best = key < best ? key : best;
        }
        const unsigned line = best & 0xFF;
        for (uint64_t rest = places_on(&state, &game->on_line[line]); rest; rest &= rest - 1)
            put_state(table->player, table->size++, &state,
                      &game->spared[game->cell_at[line][lowest_index(rest)]]);
    }
}

static void put_back(struct table *table, wide states) {
    uint16_t list[BATCH];
    const size_t count = list_states(states, list), size = table->size;
    for (size_t i = 0; i < count; i++) {
        const struct cell_set state = state_at(table, list[i]);
        put_state(table->player, size + i, &state, &state);
    }
    table->size += count;
}

static uint64_t weigh(const struct table *table, wide solved) {
    const struct player *const player = table->player;
    uint16_t list[BATCH];
    const size_t count = list_states(solved, list);
    if (!player->weigh)
        return count;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct cell_set state = state_at(table, list[i]);
        total += player->weigh(player->context, &state);
    }
    return total;
}

static wide states_beyond(size_t count) {
    uint64_t lanes[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const size_t used = (count + WIDE_LANES - 1 - lane) / WIDE_LANES;
        lanes[lane] = used < 64 ? UINT64_MAX << used : 0;
    }
    return wide_load(lanes);
}

// Two sweeps settle seven states in eight. A third costs more than putting the others back.
static uint64_t play_batch(struct table *table, size_t count) {
    table->size -= count;
    load_planes(table);
    struct findings found = {.dead = states_beyond(count)};
    sweep(table->game, &table->planes, false, &found);
    sweep(table->game, &table->planes, true, &found);
    store_planes(table);
    choose_lines(table, found.has_two);
    const wide settled = ~(found.dead | found.changed);
    branch_widely(table, settled & found.unfinished & ~found.has_few);
    branch(table, settled & found.has_few & ~found.has_two, 3);
    branch(table, settled & found.has_two, 2);
    put_back(table, found.changed & ~found.dead);
    return weigh(table, settled & ~found.unfinished);
}

static uint64_t play_game(const struct game *game, struct player *player) {
    _Static_assert((int)BATCH <= (int)LARGEST_BATCH, "a batch is loaded whole from the stack");
    assert(player->room <= STACK_STATES);
    struct table table = {.game = game, .player = player};
    for (int i = 0; i < game->members; i++)
        table.planes.offset[i] = (uint16_t)(game->member[i] * sizeof(struct cell));
    put_state(player, 0, &game->start, &game->start);
    table.size = 1;
    uint64_t total = 0;
    while (table.size && !atomic_load_explicit(player->cancel, memory_order_relaxed)) {
        // Once the room is used up, states go one at a time, and the reserve is enough for that.
        const size_t fits = table.size < player->room ? (player->room - table.size) / MAX_N + 1 : 1;
        const size_t wanted = table.size < BATCH ? table.size : BATCH;
        total += play_batch(&table, wanted < fits ? wanted : fits);
        assert(table.size <= player->room + STACK_RESERVE);
    }
    return total;
}

extern const struct cover_loops KERNEL_NAME(cover_loops);
const struct cover_loops KERNEL_NAME(cover_loops) = {play_game};
