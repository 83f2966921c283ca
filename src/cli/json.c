#include "cli/json.h"

#include "base/text.h"

#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

PRINTF_LIKE(2) static void put(struct json *json, const char *format, ...) {
    if (json->muted)
        return;
    if (!json->stream && !json->failed)
        json->stream = open_memstream(&json->text, &json->length);
    va_list arguments;
    va_start(arguments, format);
    json->failed |= !json->stream || vfprintf(json->stream, format, arguments) < 0;
    va_end(arguments);
}

// The bytes of one or two well-formed multibyte characters at `text`, or zero.
static int utf8_length(struct json *json, const unsigned char *text) {
    char bytes[4], wide[4], *from = bytes, *to = wide;
    size_t from_left = 0, to_left = sizeof wide;
    for (; from_left < sizeof bytes && text[from_left] >= 0x80; from_left++)
        bytes[from_left] = (char)text[from_left];
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    if ((intptr_t)converter == -1) {
        json->failed = true;
        return 0;
    }
    (void)iconv(converter, &from, &from_left, &to, &to_left); // it stops at what it refuses
    iconv_close(converter);
    return (int)(from - bytes);
}

static void put_string(struct json *json, const char *text) {
    put(json, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const int length = *at < 0x80 ? 1 : utf8_length(json, at);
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
    if (json->only) {
        json->muted = strcmp(key, json->only) != 0;
        return;
    }
    put(json, json->stream ? ", " : "{");
    put_string(json, key);
    put(json, ": ");
}

void json_text(struct json *json, const char *key, const char *text) {
    put_key(json, key);
    if (json->only)
        put(json, "%s", text);
    else
        put_string(json, text);
}

void json_texts(struct json *json, const char *key, const struct short_text *texts, size_t length) {
    put_key(json, key);
    put(json, "[");
    for (size_t i = 0; i < length; i++) {
        put(json, "%s", i ? ", " : "");
        put_string(json, texts[i].text);
    }
    put(json, "]");
}

void json_null(struct json *json, const char *key) {
    put_key(json, key);
    put(json, "null");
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
    put(json, !isfinite(count) ? "null" : json->only ? "%.0f" : "\"%.0f\"", count);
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

void json_squares(struct json *json, const char *key, const uint64_t rows[MAX_N]) {
    put_key(json, key);
    put(json, "[");
    const char *joint = "";
    for (int row = 0; row < MAX_N; row++)
        for (uint64_t left = rows[row]; left; left &= left - 1, joint = ", ")
            put(json, "%s[%d, %d]", joint, row + 1, lowest_index(left) + 1);
    put(json, "]");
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

static void put_object(struct json *json, struct json *inner) {
    char *const text = json_finish(inner);
    json->failed |= !text;
    put(json, "%s", text ? text : "");
    free(text);
}

void json_object(struct json *json, const char *key, struct json *inner) {
    put_key(json, key);
    put_object(json, inner);
}

void json_open_array(struct json *json, const char *key) {
    put_key(json, key);
    put(json, "[");
    json->in_empty_array = true;
}

void json_element(struct json *json, struct json *element) {
    put(json, "%s", json->in_empty_array ? "" : ", ");
    json->in_empty_array = false;
    put_object(json, element);
}

void json_close_array(struct json *json) { put(json, "]"); }

char *json_finish(struct json *json) {
    json->muted = false;
    put(json, "%s", json->only ? "" : json->stream ? "}" : "{}");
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
