// Reads the values that people type. `what` names the value in messages; all failures are usage.
#pragma once

#include "base/error.h"
#include "run/run.h"

bool parse_number(const char *text, const char *what, uint64_t least, uint64_t most,
                  uint64_t *value, struct error *error);

struct range {
    int first, last;
    bool is_range; // even if it has one member
};

// N, or A..B. A board's size is `least` to `most`.
bool parse_range(const char *text, int least, int most, struct range *range, struct error *error);

// 0.5s, 15m, 23h30m, 2d; or as Slurm writes them: 59:30, 23:30:00, 1-12, 1-12:00, 1-12:00:00.
bool parse_duration(const char *text, const char *what, double *seconds, struct error *error);

// 1%, 0.5% or 0, as a share from 0 to 1.
bool parse_percentage(const char *text, const char *what, double *share, struct error *error);

bool parse_shard(const char *text, struct shard *shard, struct error *error);

// `choices` is like "a|b|c". Case does not matter. Gives the position of the one chosen.
bool parse_choice(const char *text, const char *what, const char *choices, int *position,
                  struct error *error);

// The number of single-letter changes between two words, for suggestions.
int edit_distance(const char *a, const char *b);
