// The finished units are no fair sample. Of those that were started together the quick ones finish
// first, and a quick unit holds fewer solutions. But the first K that were handed out are a fair
// sample, finished or not. So:
//
// 1. Take the longest such run of units with hardly any unfinished, or else the first one that each
//    worker got. Later units are left out, since only the quick ones among them are in.
// 2. Take the unfinished ones in it to be the slowest. A unit's time is a sum over many cases, and
//    its cube root is close to normal, so the times that are known give the mean of all.
// 3. Move the mean count by that change in the mean time, along the line that fits counts to times.
//    The line is not biased, since the units were selected by time alone.
//
// The error bar is widened for the missing spread, and by a part of that move.
// tests/bench/coverage.py measures how it holds.
#include "plan/forecast.h"

#include <assert.h>
#include <math.h>

struct observed {
    struct sample counts, seconds, roots; // the last are cube roots of the seconds
    double products;                      // of counts and seconds
    double unfinished;
};

static void add_unit(struct observed *observed, const struct ledger *ledger, uint32_t unit) {
    const struct standing standing = standing_of(ledger, unit);
    observed->unfinished += !standing.done;
    if (!standing.done)
        return;
    struct record record;
    recall_record(ledger, unit, standing.first, &record);
    const double count = scaled_count(&ledger->plan, &record);
    const double seconds = scaled_seconds(&ledger->plan, &record);
    sample_add(&observed->counts, count);
    sample_add(&observed->seconds, seconds);
    sample_add(&observed->roots, cbrt(seconds));
    observed->products += count * seconds;
}

// How many of a shard's first units make a fair sample.
static uint64_t fair_length(const struct ledger *ledger, struct shard shard, uint32_t workers) {
    uint64_t length = 0, unfinished = 0, fair = 0;
    for (uint64_t unit = shard.index; unit < ledger->plan.units; unit += shard.count) {
        const bool done = ledger_has(ledger, (uint32_t)unit);
        length++;
        unfinished += !done;
        if (length <= workers || (done && 128 * unfinished * unfinished <= length))
            fair = length;
    }
    return unfinished == length ? 0 : fair;
}

static double variance(struct sample sample) {
    return fmax(0, sample.squares - sample.sum * sample.sum / sample.size) / sample.size;
}

// What the slowest units, which make up `missing` of all, would do to the times.
struct tail {
    double seconds; // add so much to their mean
    double spread;  // and multiply their standard deviation
};

static struct tail hidden_tail(struct sample roots, double missing) {
    double cut = 0; // the point of the standard normal with that share above it
    for (int halving = 0; halving < 32; halving++)
        cut += ldexp(erfc(cut / M_SQRT2) / 2 > missing ? 4 : -4, -halving);
    const double drop = exp(-cut * cut / 2) / sqrt(2 * M_PI) / (1 - missing);
    const double seen_mean = roots.sum / roots.size, seen_variance = variance(roots);
    const double seen_share = 1 - drop * (cut + drop), whole_variance = seen_variance / seen_share;
    const double whole_mean = seen_mean + drop * sqrt(whole_variance);
    return (struct tail){whole_mean * (whole_mean * whole_mean + 3 * whole_variance) -
                             seen_mean * (seen_mean * seen_mean + 3 * seen_variance),
                         1 / sqrt(seen_share)};
}

struct forecast forecast_run(const struct ledger *ledger, uint32_t shards, uint32_t workers) {
    const uint32_t units = ledger->plan.units;
    struct observed seen = {0};
    for (uint32_t index = 0; index < shards && index < units; index++)
        for (uint64_t i = fair_length(ledger, (struct shard){index, shards}, workers); i-- > 0;)
            add_unit(&seen, ledger, (uint32_t)(index + i * shards));
    const bool fair = seen.counts.size > seen.unfinished;
    if (!fair) {
        seen = (struct observed){0};
        for (uint32_t unit = 0; unit < units; unit++)
            add_unit(&seen, ledger, unit);
    }
    assert(seen.counts.size > 0);
    struct forecast forecast = {project(seen.counts, units), project(seen.seconds, units).value};
    if (!fair) {
        forecast.count.margin = INFINITY;
    } else if (seen.unfinished > 0 && variance(seen.seconds) > 0) {
        const double size = seen.counts.size;
        const double covariance =
            (seen.products - seen.counts.sum * seen.seconds.sum / size) / size;
        const struct tail tail =
            hidden_tail(seen.roots, seen.unfinished / (seen.unfinished + size));
        const double more_seconds = units * tail.seconds;
        const double more_count = more_seconds * covariance / variance(seen.seconds);
        forecast.core_seconds += more_seconds;
        forecast.count.value += more_count;
        forecast.count.margin = hypot(forecast.count.margin * tail.spread, more_count / 4);
    }
    return forecast;
}
