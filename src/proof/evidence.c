#include "proof/evidence.h"

#include <math.h>

static double log_factorial(double n) {
    int sign;
    return lgamma_r(n + 1, &sign);
}

static double log_choose(double n, double k) {
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

// The chance that the sample holds no more wrong units than it did, if so many of all were wrong.
static double chance_of_so_few(uint32_t population, uint32_t wrong, struct spot_check check) {
    double chance = 0;
    for (uint32_t found = 0; found <= check.corrected; found++)
        if (check.units - found <= population - wrong)
            chance +=
                exp(log_choose(wrong, found) + log_choose(population - wrong, check.units - found) -
                    log_choose(population, check.units));
    return chance;
}

static uint32_t most_wrong(uint32_t population, struct spot_check check) {
    // The chance falls as the number of wrong units grows, so bisection finds the bound.
    uint32_t possible = check.corrected, ruled_out = population + 1;
    while (ruled_out - possible > 1) {
        const uint32_t wrong = possible + (ruled_out - possible) / 2;
        if (chance_of_so_few(population, wrong, check) > 0.05)
            possible = wrong;
        else
            ruled_out = wrong;
    }
    return possible - check.corrected;
}

struct evidence weigh_evidence(const struct ledger *ledger) {
    struct evidence evidence = {0};
    uint32_t done = 0;
    for (uint32_t unit = 0; unit < ledger->plan.units; unit++) {
        const struct standing standing = standing_of(ledger, unit);
        done += standing.done;
        if (!standing.done || standing.countings < 2)
            continue;
        int tuned = 0;
        for (const struct counting *at = NULL; (at = next_counting(ledger, unit, at));)
            tuned += !at->witness->plain;
        const bool corrected = was_corrected(ledger, unit);
        evidence.audited.units += tuned > 1;
        evidence.audited.corrected += tuned > 1 && corrected;
        evidence.verified.units += standing.by_plain;
        evidence.verified.corrected += standing.by_plain && corrected;
    }
    evidence.audited.most_wrong = most_wrong(done, evidence.audited);
    evidence.verified.most_wrong = most_wrong(done, evidence.verified);
    return evidence;
}
