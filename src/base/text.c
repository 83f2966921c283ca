#include "base/text.h"

#include "base/u128.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool append_text(char *text, size_t size, const char *format, ...) {
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
    return length >= 0 && (size_t)length < size - used;
}

bool starts_with(const char *text, const char *opening) {
    return strncmp(text, opening, strlen(opening)) == 0;
}

bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) &&
           strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

struct short_text describe_seconds(double seconds) {
    struct short_text out = {0};
    const double whole = floor(seconds), minutes = floor(whole / 60), hours = floor(minutes / 60);
    if (seconds < 1)
        APPEND(out.text, "%.0f ms", seconds * 1000);
    else if (seconds < 60)
        APPEND(out.text, "%.1f s", seconds);
    else if (minutes < 60)
        APPEND(out.text, "%.0f min %02.0f s", minutes, fmod(whole, 60));
    else if (hours < 48)
        APPEND(out.text, "%.0f h %02.0f min", hours, fmod(minutes, 60));
    else
        APPEND(out.text, "%.0f days %.0f h", floor(hours / 24), fmod(hours, 24));
    return out;
}

struct short_text describe_bytes(double bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    struct short_text out = {0};
    APPEND(out.text, "%.*f %s", unit > 0 && bytes < 10, bytes, units[unit]);
    return out;
}

struct short_text excerpt(const char *text) {
    enum { LONGEST = 48 };
    struct short_text out = {0};
    for (; *text && strlen(out.text) < LONGEST; text++) {
        const unsigned char byte = (unsigned char)*text;
        APPEND(out.text, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
    }
    if (*text)
        APPEND(out.text, "...");
    return out;
}

const char *find_field(const char *line, const char *key) {
    const size_t length = strlen(key);
    for (const char *at = line; (at = strstr(at, key)); at++)
        if ((at == line || at[-1] == ' ') && at[length] == '=')
            return at + length + 1;
    return NULL;
}

struct short_text field_of(const char *line, const char *key) {
    struct short_text value = {0};
    const char *const found = find_field(line, key);
    if (found)
        APPEND(value.text, "%.*s", (int)strcspn(found, " \n"), found);
    return value;
}

int number_field(const char *line, const char *key, int most) {
    const char *digits = find_field(line, key);
    u128 value;
    return digits && scan_decimal(&digits, &value) && value <= (u128)most ? (int)value : -1;
}
