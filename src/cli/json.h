// Builds one JSON object on one line, of any length. Start from {0}, and end with json_finish.
#pragma once

#include "base/u128.h"
#include "formation/formation.h"

#include <stdint.h>
#include <stdio.h>

struct json {
    FILE *stream; // into `text`
    char *text;
    size_t length;
    bool failed; // memory ran out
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

// The keys n, k, piece, board and squares; and columns, if each row has one piece.
void json_formation(struct json *json, const struct problem *board,
                    const struct formation *formation);

// Each pair of squares that attack each other.
void json_attacks(struct json *json, const char *key, const struct problem *board,
                  const struct formation *formation);

// Finishes `inner`, nests it under the key, and frees it.
void json_object(struct json *json, const char *key, struct json *inner);

// The object, for free(). NULL when memory is short.
char *json_finish(struct json *json);

// Finishes the object, and writes it to stdout as a line of a stream: unflushed and unchecked.
bool print_json_line(struct json *json, struct error *error);
