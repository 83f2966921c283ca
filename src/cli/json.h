// Builds one JSON object on one line. Start from {0}.
#pragma once

#include "base/wide.h"

#include <stdint.h>

struct json {
    char text[48 * 1024]; // the widest tally and the longest path fit; has no closing brace
};

void json_text(struct json *json, const char *key, const char *text);
void json_integer(struct json *json, const char *key, uint64_t value);
void json_integers(struct json *json, const char *key, const uint32_t *values, int length);
void json_real(struct json *json, const char *key, double value);
void json_flag(struct json *json, const char *key, bool value);

// Counts are strings, since many readers round numbers beyond 2^53.
void json_count(struct json *json, const char *key, u128 count);
void json_estimate(struct json *json, const char *key, double count); // rounded; null if infinite
void json_counts(struct json *json, const char *key, const u128 *counts, int length);

const char *json_finish(struct json *json);
