#include "cli/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

static void put_key(struct json *json, const char *key) {
    APPEND(json->text, "%s\"%s\": ", json->text[0] ? ", " : "{", key);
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

void json_text(struct json *json, const char *key, const char *text) {
    put_key(json, key);
    APPEND(json->text, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const int length = *at < 0x80 ? 1 : utf8_length(at);
        if (length == 0)
            APPEND(json->text, "\\ufffd");
        else if (*at < ' ' || *at == '"' || *at == '\\')
            APPEND(json->text, *at < ' ' ? "\\u%04x" : "\\%c", *at);
        else
            APPEND(json->text, "%.*s", length, (const char *)at);
        at += length ? length : 1;
    }
    APPEND(json->text, "\"");
}

void json_integer(struct json *json, const char *key, uint64_t value) {
    put_key(json, key);
    APPEND(json->text, "%" PRIu64, value);
}

void json_integers(struct json *json, const char *key, const uint32_t *values, int length) {
    put_key(json, key);
    APPEND(json->text, "[");
    for (int i = 0; i < length; i++)
        APPEND(json->text, "%s%" PRIu32, i ? ", " : "", values[i]);
    APPEND(json->text, "]");
}

void json_real(struct json *json, const char *key, double value) {
    put_key(json, key);
    APPEND(json->text, isfinite(value) ? "%.6f" : "null", value);
}

void json_flag(struct json *json, const char *key, bool value) {
    put_key(json, key);
    APPEND(json->text, value ? "true" : "false");
}

void json_count(struct json *json, const char *key, u128 count) {
    json_text(json, key, decimal(count).digits);
}

void json_estimate(struct json *json, const char *key, double count) {
    put_key(json, key);
    APPEND(json->text, isfinite(count) ? "\"%.0f\"" : "null", count);
}

void json_counts(struct json *json, const char *key, const u128 *counts, int length) {
    put_key(json, key);
    for (int i = 0; i < length; i++)
        APPEND(json->text, "%s\"%s\"", i ? ", " : "[", decimal(counts[i]).digits);
    APPEND(json->text, "]");
}

const char *json_finish(struct json *json) {
    APPEND(json->text, "}");
    return json->text;
}
