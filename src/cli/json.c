#include "cli/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

PRINTF_LIKE(2) static void put(struct json *json, const char *format, ...) {
    if (!json->stream && !json->failed)
        json->stream = open_memstream(&json->text, &json->length);
    va_list arguments;
    va_start(arguments, format);
    json->failed |= !json->stream || vfprintf(json->stream, format, arguments) < 0;
    va_end(arguments);
}

// The length of the well-formed multibyte character at `text`, or zero.
static int utf8_length(const unsigned char *text) {
    const int length = text[0] < 0xC2   ? 0
                       : text[0] < 0xE0 ? 2
                       : text[0] < 0xF0 ? 3
                       : text[0] < 0xF5 ? 4
                                        : 0;
    unsigned code = text[0] & 0x7FU >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    const bool overlong = code < (length == 4 ? 0x10000U : length == 3 ? 0x800U : 0x80U);
    return overlong || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : length;
}

static void put_string(struct json *json, const char *text) {
    put(json, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const int length = *at < 0x80 ? 1 : utf8_length(at);
        if (length == 0)
            put(json, "\\ufffd");
        else if (*at < ' ' || *at == '"' || *at == '\\')
            put(json, *at < ' ' ? "\\u%04x" : "\\%c", *at);
        else
            put(json, "%.*s", length, (const char *)at);
        at += length ? length : 1;
    }
    put(json, "\"");
}

static void put_key(struct json *json, const char *key) {
    put(json, json->stream ? ", " : "{");
    put_string(json, key);
    put(json, ": ");
}

void json_text(struct json *json, const char *key, const char *text) {
    put_key(json, key);
    put_string(json, text);
}

void json_integer(struct json *json, const char *key, uint64_t value) {
    put_key(json, key);
    put(json, "%" PRIu64, value);
}

void json_integers(struct json *json, const char *key, const uint32_t *values, int length) {
    put_key(json, key);
    put(json, "[");
    for (int i = 0; i < length; i++)
        put(json, "%s%" PRIu32, i ? ", " : "", values[i]);
    put(json, "]");
}

void json_real(struct json *json, const char *key, double value) {
    put_key(json, key);
    put(json, isfinite(value) ? "%.6f" : "null", value);
}

void json_flag(struct json *json, const char *key, bool value) {
    put_key(json, key);
    put(json, value ? "true" : "false");
}

void json_count(struct json *json, const char *key, u128 count) {
    json_text(json, key, decimal(count).digits);
}

void json_estimate(struct json *json, const char *key, double count) {
    put_key(json, key);
    put(json, isfinite(count) ? "\"%.0f\"" : "null", count);
}

void json_counts(struct json *json, const char *key, const u128 *counts, int length) {
    put_key(json, key);
    for (int i = 0; i < length; i++)
        put(json, "%s\"%s\"", i ? ", " : "[", decimal(counts[i]).digits);
    put(json, "]");
}

void json_formation(struct json *json, const struct problem *board,
                    const struct formation *formation) {
    json_integer(json, "n", (uint64_t)board->n);
    json_integer(json, "k", (uint64_t)formation->pieces);
    json_text(json, "piece", piece_name(board->piece).text);
    json_text(json, "board", board_name(board->board));
    put_key(json, "squares");
    put(json, "[");
    uint32_t columns[LARGEST_BOARD] = {0};
    int rows = 0;
    for (int i = 0; i < squares_held(formation); i++) {
        const struct square at = formation->squares[i];
        put(json, "%s[%d, %d]", i ? ", " : "", at.row + 1, at.column + 1);
        rows += !columns[at.row];
        columns[at.row] = (uint32_t)at.column + 1;
    }
    put(json, "]");
    if (rows == board->n && formation->pieces == rows)
        json_integers(json, "columns", columns, rows);
}

void json_attacks(struct json *json, const char *key, const struct problem *board,
                  const struct formation *formation) {
    put_key(json, key);
    put(json, "[");
    const char *joint = "";
    for (struct attacking_pair pair = {0}; next_attack(board, formation, &pair); joint = ", ") {
        const struct square a = formation->squares[pair.earlier],
                            b = formation->squares[pair.later];
        put(json, "%s[[%d, %d], [%d, %d]]", joint, a.row + 1, a.column + 1, b.row + 1,
            b.column + 1);
    }
    put(json, "]");
}

void json_object(struct json *json, const char *key, struct json *inner) {
    char *const text = json_finish(inner);
    json->failed |= !text;
    put_key(json, key);
    put(json, "%s", text ? text : "");
    free(text);
}

char *json_finish(struct json *json) {
    put(json, json->stream ? "}" : "{}");
    if (json->stream && fclose(json->stream) == 0 && !json->failed)
        return json->text;
    free(json->text);
    return NULL;
}

bool print_json_line(struct json *json, struct error *error) {
    char *const text = json_finish(json);
    if (!text)
        return FAIL_MEMORY(error);
    puts(text);
    free(text);
    return true;
}
