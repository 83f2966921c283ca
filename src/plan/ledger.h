// The ledger holds every result that has been found for each unit of a plan, and who found it.
//
// One such result is a *counting*, and who made it is its *witness*. A unit has several if it was
// audited, verified or merged from two runs. They form a list for each unit, newest first:
//
//     latest[unit] --> counting --earlier--> counting --earlier--> 0
//                       |    '--> witness     |    '--> witness
//                       '--> its tally, packed in `tallies`
//
// A counting *stands* until it is struck out or its witness is distrusted. A unit is *done* while
// it has standing countings that all agree, and *disputed* while they differ. No order of entry,
// and no repeat of an entry, changes that: so a dispute outlives any merge.
#pragma once

#include "base/buffer.h"
#include "plan/plan.h"

// Who counted: "host=node7 kernel=avx2 commit=8cdbebc68361 run=5e1f09aa", and perhaps a rank.
struct witness {
    char text[192]; // a file's line with a longer one is taken for damage
    struct short_text host;
    uint64_t hash, host_hash;
    size_t number;    // in order of appearance
    bool plain;       // it used the plain counter
    bool distrusted;  // it has miscounted, so none of its countings stands
    bool in_this_run; // it is a rank of the running job, and was not read from a file
};

#define UNKNOWN_WITNESS "host=unknown"

struct counting {
    uint64_t fingerprint; // of the unit's number and tally
    uint64_t microseconds;
    size_t tally_at; // in the ledger's tallies
    const struct witness *witness;
    uint32_t earlier; // the place of the unit's previous counting in `countings`, from 1; or 0
    bool struck_out;
};

// No real run comes near so many standing countings of a unit. Beyond them, a further one is kept
// only if it starts a dispute, so that a garbled file cannot make reading slow. Only there can
// order matter.
enum { ENOUGH_COUNTINGS = 256 };

struct ledger {
    struct plan plan;
    uint32_t *latest; // by unit: the place of its newest counting. NULL until the ledger is created
    struct bytes countings, tallies;
    void *strike_tree; // every strike, since one may be read before the counting that it names
    void *witness_tree;
    struct bytes witnesses; // pointers, by number
};

bool ledger_create(struct ledger *ledger, const struct plan *plan, struct error *error);
void ledger_destroy(struct ledger *ledger);

// The one witness with this text, which lasts as long as the ledger. NULL when memory is short.
struct witness *ledger_witness(struct ledger *ledger, const char *text);

// The witness with this number; NULL past the last.
struct witness *witness_at(const struct ledger *ledger, size_t number);

// Adds a counting. `added` is false if the ledger has that very counting already. False when memory
// is short.
bool ledger_enter(struct ledger *ledger, const struct record *record, const struct witness *witness,
                  bool *added);

// A hash of a counting's unit, tally, time and witness. It is the same in every copy of a file.
uint64_t counting_id(const struct counting *counting);

// Strikes out a counting, which may be entered later. `added` is false if the ledger has that
// strike already. False when memory is short.
bool ledger_strike_out(struct ledger *ledger, uint32_t unit, uint64_t id, bool *added);

// Whether a counting of the unit has been struck out. One by a distrusted witness is left out: all
// that witness's units were counted again, so its faults say nothing of the units that stand.
bool was_corrected(const struct ledger *ledger, uint32_t unit);

// A unit's standing countings, latest first: start with `after` NULL. NULL past the last. Entering
// a record makes these pointers stale.
const struct counting *next_counting(const struct ledger *ledger, uint32_t unit,
                                     const struct counting *after);

// What a unit's standing countings come to.
struct standing {
    int countings;
    bool done, disputed;
    bool by_plain;                // any of them is the plain counter's
    const struct counting *first; // the one that was entered first; NULL if there is none
};

struct standing standing_of(const struct ledger *ledger, uint32_t unit);

// Whether the unit is done. A disputed one is not.
static inline bool ledger_has(const struct ledger *ledger, uint32_t unit) {
    return standing_of(ledger, unit).done;
}

// Unpacks a counting of the unit.
void recall_record(const struct ledger *ledger, uint32_t unit, const struct counting *counting,
                   struct record *record);

// Sums over the units that are done. Each is taken once, by its first standing counting.
struct totals {
    uint32_t units_done;
    uint32_t units_confirmed, units_verified; // counted twice; and once of those by plain code
    uint32_t units_disputed, first_disputed;
    double core_seconds;
    uint64_t digest; // of the tallies, in any order
    u128 sum[MAX_TALLY];
    bool overflowed;
};

struct totals ledger_totals(const struct ledger *ledger);

static inline bool is_complete(const struct plan *plan, const struct totals *totals) {
    return totals->units_done == plan->units;
}

// The answer to a complete problem: its sums over the plan's divisor. A remainder is an error.
bool final_tally(const struct plan *plan, const struct totals *totals, u128 answer[MAX_TALLY],
                 struct error *error);
