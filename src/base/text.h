// Bounded string building.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Appends to the string in `text`, which holds `size` bytes. False if it had to be cut short.
PRINTF_LIKE(3) bool append_text(char *text, size_t size, const char *format, ...);
#define APPEND(array, ...) append_text(array, sizeof(array), __VA_ARGS__)

bool starts_with(const char *text, const char *opening);
bool ends_with(const char *text, const char *ending);

struct short_text {
    char text[80];
};

// "850 ms", "12.3 s", "4 min 10 s", "3 h 05 min", "12 days 4 h".
struct short_text describe_seconds(double seconds);

// "512 KiB", "1.5 GiB".
struct short_text describe_bytes(double bytes);

// The start of some input, fit for a message: bytes that are not plain text become escapes.
struct short_text excerpt(const char *text);

// Where the value of `key=value` starts, among words that spaces part; NULL if there is none.
const char *find_field(const char *line, const char *key);

// That value, cut short if it is long; empty if there is none.
struct short_text field_of(const char *line, const char *key);

// That value as a number from 0 to `most`; -1 if it is anything else.
int number_field(const char *line, const char *key, int most);
