// Searches an end game. Most of its moves are forced, and finding them one state at a time costs a
// mispredicted branch for each. So this depth-first search pops a whole batch of states, one for
// each bit of a vector, and makes their forced moves together, without branches:
//
//   stack --> bit planes --> two sweeps --> states again --+-- dead: dropped
//     ^       (bit_planes.h)  (sweep.h)                    +-- solved: weighed
//     +---------------- as it is --------------------------+-- still changing
//     +---------------- a child for each cell of a line ---+-- no forced move left
//
// A state is the set of cells that are live or hold a piece, so making a child is one AND. A `wide`
// that is named for states has one bit for each state of the batch.
#include "method/cover/loops/bit_planes.h"
#include "method/cover/loops/sweep.h"

struct game_batch {
    struct planes planes;
    uint64_t state[SET_WORDS][BATCH + 8]; // the batch, after its sweeps
    uint64_t line_bytes[8][WIDE_LANES];   // each state's line to branch on: see chosen_line
    const struct game *game;
    struct player *player;
    size_t stack_size; // the states on the player's stack
};

// The batch has just been popped, so it lies above the top of the stack.
static void load_planes(struct game_batch *batch) {
    for (int word = 0; word < batch->game->words; word++) {
        wide bytes[64];
        spread_bytes(bytes, batch->player->stack[word] + batch->stack_size);
        for (int first = 0; first < 64; first += 8) {
            wide v[8];
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                v[i] = bytes[first + i];
            transpose_eight(v, 1);
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                batch->planes.cell[64 * word + first + i] =
                    (struct cell_planes){v[i], wide_splat(0)};
        }
    }
}

static void store_planes(struct game_batch *batch) {
    for (int word = 0; word < batch->game->words; word++) {
        wide bytes[64];
        for (int first = 0; first < 64; first += 8) {
            const struct cell_planes *const cells = &batch->planes.cell[64 * word + first];
            wide v[8];
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                v[i] = cells[i].live | cells[i].placed;
            transpose_eight(v, 1);
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++)
                bytes[first + i] = v[i];
        }
        gather_bytes(batch->state[word], bytes);
    }
}

// Finds each state's first line of two live cells, or else of three. Every state has an 8-bit
// counter, kept as 8 planes, which counts the lines until that one is seen. It counts in Gray code,
// where a step flips only one plane. The counters are then turned into binary, and transposed into
// bytes.
static void choose_lines(struct game_batch *batch, wide has_two) {
    _Static_assert(MOST_EXACT_LINES < 256, "a line's number has 8 planes");
    wide seen = wide_splat(0), number[8];
    for (int i = 0; i < 8; i++)
        number[i] = wide_splat(0);
    for (int line = 0; line < batch->game->exact_lines; line++) {
        seen |= batch->planes.two[line] | (batch->planes.few[line] & ~has_two);
        number[lowest_index((uint64_t)line + 1)] ^= ~seen;
    }
    for (int i = 6; i >= 0; i--)
        number[i] ^= number[i + 1];
    transpose_eight(number, 1);
    memcpy(batch->line_bytes, number, sizeof number);
}

// The state at bit j of lane l has its line in byte j / 8 of line_bytes[j % 8][l].
ALWAYS_INLINE size_t chosen_line(const struct game_batch *batch, size_t index) {
    const size_t bit = index / WIDE_LANES;
    return batch->line_bytes[bit % 8][index % WIDE_LANES] >> (bit & 56) & 0xFF;
}

// Lists the states of a set by their indices in the batch, and returns how many there are.
ALWAYS_INLINE size_t list_states(wide states, uint16_t list[BATCH]) {
    uint64_t lanes[WIDE_LANES];
    wide_store(lanes, states);
    size_t count = 0;
    for (int lane = 0; lane < WIDE_LANES; lane++)
        for (uint64_t rest = lanes[lane]; rest; rest &= rest - 1)
            list[count++] = (uint16_t)(lowest_index(rest) * WIDE_LANES + lane);
    return count;
}

ALWAYS_INLINE struct cell_set state_at(const struct game_batch *batch, size_t index) {
    struct cell_set state;
    for (int word = 0; word < SET_WORDS; word++)
        state.word[word] = batch->state[word][index];
    return state;
}

ALWAYS_INLINE void put_state(struct player *player, size_t at, const struct cell_set *state,
                             const struct cell_set *compatible) {
    for (int word = 0; word < SET_WORDS; word++)
        player->stack[word][at] = state->word[word] & compatible->word[word];
}

// The state's cells on an exact line, folded into one word, where each has its own bit position.
ALWAYS_INLINE uint64_t live_on_line(const struct cell_set *state, const struct cell_set *line) {
    uint64_t bits = 0;
    for (int word = 0; word < SET_WORDS; word++)
        bits |= state->word[word] & line->word[word];
    return bits;
}

// Pushes a child for each cell of a state's chosen line. That has at most `ways` cells, but some
// may have been struck since they were counted. To avoid a branch, `ways` children are always
// written, and the stack grows only over the real ones. Bit 63 keeps the lookup defined for the
// others.
ALWAYS_INLINE void branch(struct game_batch *batch, wide states, int ways) {
    const struct game *const game = batch->game;
    struct player *const player = batch->player;
    uint16_t list[BATCH];
    size_t size = batch->stack_size;
    for (size_t i = 0, count = list_states(states, list); i < count; i++) {
        const size_t line = chosen_line(batch, list[i]);
        const struct cell_set state = state_at(batch, list[i]);
        uint64_t rest = live_on_line(&state, &game->on_line[line]);
#pragma GCC unroll 3
        for (int child = 0; child < ways; child++, rest &= rest - 1) {
            const uint8_t cell = game->cell_at[line][lowest_index(rest | bit_at_64(63))];
            put_state(player, size, &state, &game->compatible[cell]);
            size += rest != 0;
        }
    }
    batch->stack_size = size;
}

// Branches on the tightest line, for the one state in a hundred that had none of under four cells.
static void branch_widely(struct game_batch *batch, wide states) {
    const struct game *const game = batch->game;
    uint16_t list[BATCH];
    for (size_t i = 0, count = list_states(states, list); i < count; i++) {
        const struct cell_set state = state_at(batch, list[i]);
        // The least key wins: (cells - 2) above the line's number. A line that holds its piece has
        // one cell, so its key wraps round to a huge one.
        unsigned best = UINT32_MAX;
        for (int line = 0; line < game->exact_lines && best >> 8 > 2; line++) {
            const unsigned cells = (unsigned)bit_count(live_on_line(&state, &game->on_line[line]));
            const unsigned key = (cells - 2) << 8 | (unsigned)line;
            best = key < best ? key : best;
        }
        const unsigned line = best & 0xFF;
        for (uint64_t rest = live_on_line(&state, &game->on_line[line]); rest; rest &= rest - 1)
            put_state(batch->player, batch->stack_size++, &state,
                      &game->compatible[game->cell_at[line][lowest_index(rest)]]);
    }
}

static void put_back(struct game_batch *batch, wide states) {
    uint16_t list[BATCH];
    const size_t count = list_states(states, list), size = batch->stack_size;
    for (size_t i = 0; i < count; i++) {
        const struct cell_set state = state_at(batch, list[i]);
        put_state(batch->player, size + i, &state, &state);
    }
    batch->stack_size += count;
}

static uint64_t weigh(const struct game_batch *batch, wide solved) {
    const struct player *const player = batch->player;
    uint16_t list[BATCH];
    const size_t count = list_states(solved, list);
    if (!player->weigh)
        return count;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const struct cell_set state = state_at(batch, list[i]);
        total += player->weigh(player->context, &state);
    }
    return total;
}

// The bits of a batch that are unused when it has only `count` states.
static wide states_beyond(size_t count) {
    uint64_t lanes[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const size_t used = (count + WIDE_LANES - 1 - lane) / WIDE_LANES;
        lanes[lane] = used < 64 ? UINT64_MAX << used : 0;
    }
    return wide_load(lanes);
}

// Two sweeps settle seven states in eight. A third costs more than putting the others back.
static uint64_t play_batch(struct game_batch *batch, size_t count) {
    batch->stack_size -= count;
    load_planes(batch);
    struct sweep_outcome found = {.dead = states_beyond(count)};
    sweep(batch->game, &batch->planes, false, &found);
    sweep(batch->game, &batch->planes, true, &found);
    store_planes(batch);
    choose_lines(batch, found.has_two);
    const wide settled = ~(found.dead | found.changed);
    branch_widely(batch, settled & found.unfinished & ~found.has_few);
    branch(batch, settled & found.has_few & ~found.has_two, 3);
    branch(batch, settled & found.has_two, 2);
    put_back(batch, found.changed & ~found.dead);
    return weigh(batch, settled & ~found.unfinished);
}

static uint64_t play_game(const struct game *game, struct player *player) {
    _Static_assert((int)BATCH <= (int)LARGEST_BATCH, "a batch is loaded whole from the stack");
    assert(player->room <= STACK_STATES);
    struct game_batch batch = {.game = game, .player = player};
    for (int i = 0; i < game->members; i++)
        batch.planes.offset[i] = (uint16_t)(game->member[i] * sizeof(struct cell_planes));
    put_state(player, 0, &game->start, &game->start);
    batch.stack_size = 1;
    uint64_t total = 0;
    while (batch.stack_size && !atomic_load_explicit(player->cancel, memory_order_relaxed)) {
        // A batch is no larger than the room allows for its children, up to MAX_N for each state.
        // Once the room is used up, states go one at a time, and the reserve is enough for that.
        const size_t fits =
            batch.stack_size < player->room ? (player->room - batch.stack_size) / MAX_N + 1 : 1;
        const size_t wanted = batch.stack_size < BATCH ? batch.stack_size : BATCH;
        total += play_batch(&batch, wanted < fits ? wanted : fits);
        assert(batch.stack_size <= player->room + STACK_RESERVE);
    }
    return total;
}

extern const struct cover_loops KERNEL_NAME(cover_loops);
const struct cover_loops KERNEL_NAME(cover_loops) = {play_game};
