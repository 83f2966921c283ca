// Takes in the records of a run, has some units counted twice, and settles disputes.
//
// A *site* is what can be blamed: a host, or a rank if all the ranks share one host. A tally wins a
// dispute once two sites have found it, one of them after the dispute began. Counting at one site
// again proves little, since a fault may repeat itself. The losing countings are struck out. If one
// was made in this run, its site is barred, and nothing that it counted stands. Later runs of
// the same checkpoint give that site no work either.
#pragma once

#include "checkpoint/writer.h"

// What the audit knows of a rank.
struct seat {
    struct witness *witness; // NULL unless the rank is at work
    bool barred;             // it has miscounted, and should be told to stop
};

struct audit {
    // Set these, and the rest to zero:
    struct ledger *ledger;
    struct checkpoint *checkpoint; // may be NULL
    const struct reporter *reporter;
    double share;  // of the units, to be counted twice
    uint64_t seed; // chooses those units, and names the run
    int ranks;
    bool one_host; // all the ranks share a host, so each rank is a site

    struct seat *seats; // by rank
    int sites;          // how many sites are at work
    int unheard;        // ranks that have neither joined nor failed
    // For the master to act on, and clear:
    struct bytes wanted; // uint32_t units that need another counting
    bool any_barred;     // some seat has been barred since the master last looked
};

// Destroy it even after a failure.
bool audit_start(struct audit *audit, struct error *error);
void audit_destroy(struct audit *audit);

// A rank has joined the run. It may be barred at once. `identity` is "host=H kernel=K commit=C".
bool audit_seat(struct audit *audit, int rank, const char *identity, struct error *error);

// The rank has failed or died, whether or not it was ever seated. What it counted stands.
void audit_unseat(struct audit *audit, int rank);

// Whether a unit should go to this rank: its site has not had more than its share of the unit.
bool audit_prefers(const struct audit *audit, int rank, uint32_t unit);

// Enters a finished unit in the ledger and the checkpoint, and asks for another counting if the
// unit is drawn for audit or is disputed. Fails with EXIT_DISAGREEMENT if a dispute cannot be
// settled.
bool audit_record(struct audit *audit, int rank, const struct record *record, struct error *error);
