// Counts the pairs of a top and a bottom half that fit, for one choice of each half's columns. It
// knows nothing of cases or weights.
//
// The longest lists are some twenty times the usual, and so rare that they take little of the time.
// So no room is kept for them. A list that outgrows its share of the memory is made in parts, and
// each part of the top list is joined with each part of the bottom list.
#pragma once

#include "method/halves/loops/loops.h"
#include "method/method.h"

// One worker's lists, which keep their memory from case to case. Start from {0}.
struct pair_counter {
    struct halves_workspace workspace;
    const struct halves_loops *loops;
    struct piece piece;
    int n;
    bool stress;
    size_t part_size;
    struct half_request requests[2];  // by side
    struct half_list all[2], tied[2]; // by side; the tied halves are in `all` too
    struct half_list any_middle;      // bottom halves, before the middle row has a queen
};

struct pair_count {
    u128 all;
    u128 both_tied; // those of them in which both halves' keys equal the limit
};

// False when memory is short. It must be freed even then.
bool pair_counter_init(struct pair_counter *counter, const struct counter_setup *setup);

void pair_counter_free(struct pair_counter *counter);

// An upper estimate, in bytes.
uint64_t pair_counter_memory(const struct problem *problem);

// Sets `requests` to all the halves that keep off the board's blocked squares. The caller may then
// narrow them. `middle` is the middle row's queen as a bit, or zero if there is none.
void request_halves(struct pair_counter *counter, const struct problem *board,
                    uint32_t bottom_columns, uint32_t middle);

// The rest return false when memory is short.

// Counts the pairs of the requested halves.
bool count_pairs(struct pair_counter *counter, struct pair_count *pairs);

// Prepares for count_pairs_beside, on an odd board. It overwrites the requests.
bool list_for_any_middle(struct pair_counter *counter, const struct problem *board,
                         uint32_t bottom_columns);

// The same as count_pairs, but quicker, since it filters the prepared bottom halves. Those must be
// for the same board and columns, and only the top request may have been narrowed. `middle` is the
// column of the middle row's queen.
bool count_pairs_beside(struct pair_counter *counter, int middle, struct pair_count *pairs);
