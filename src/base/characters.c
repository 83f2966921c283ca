#include "base/characters.h"

#include <ctype.h>

size_t decode_character(const char *text, wchar_t *code) {
    const unsigned char *const byte = (const unsigned char *)text;
    const size_t length = *byte >= 0xF0 ? 4 : *byte >= 0xE0 ? 3 : *byte >= 0xC0 ? 2 : 1;
    *code = length == 1 ? *byte : *byte & (0x7F >> length);
    for (size_t i = 1; i < length; i++) {
        if ((byte[i] & 0xC0) != 0x80)
            return *code = *byte, 1;
        *code = *code << 6 | (byte[i] & 0x3F);
    }
    return length;
}

bool is_foreign_digit(wchar_t code) {
    static const wchar_t zeros[] = {
        0x660,   0x6F0,   0x7C0,   0x966,   0x9E6,   0xA66,   0xAE6,   0xB66,   0xBE6,   0xC66,
        0xCE6,   0xD66,   0xDE6,   0xE50,   0xED0,   0xF20,   0x1040,  0x1090,  0x17E0,  0x1810,
        0x1946,  0x19D0,  0x1A80,  0x1A90,  0x1B50,  0x1BB0,  0x1C40,  0x1C50,  0xA620,  0xA8D0,
        0xA900,  0xA9D0,  0xA9F0,  0xAA50,  0xABF0,  0xFF10,  0x104A0, 0x10D30, 0x11066, 0x110F0,
        0x11136, 0x111D0, 0x112F0, 0x11450, 0x114D0, 0x11650, 0x116C0, 0x11730, 0x118E0, 0x11950,
        0x11C50, 0x11D50, 0x11DA0, 0x16A60, 0x16AC0, 0x16B50, 0x1D7CE, 0x1D7D8, 0x1D7E2, 0x1D7EC,
        0x1D7F6, 0x1E140, 0x1E2F0, 0x1E950, 0x1FBF0};
    for (size_t i = 0; code > 0x7F && i < sizeof zeros / sizeof *zeros; i++)
        if (code >= zeros[i] && code <= zeros[i] + 9)
            return true;
    return code > 0x7F && wcschr(L"⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨〇一二三四五六七八九", code);
}

bool is_letter(wchar_t code) {
    if (code < 0xC0)
        return code < 0x80 && isalpha(code);
    return !is_foreign_digit(code) && (code < 0x2000 || (code >= 0x3040 && code < 0xFE00));
}

char ascii_sign(wchar_t code) {
    static const wchar_t typographic[] = L"‘’“”‐‑–—−·□…♕♛│┃║";
    const wchar_t *const found = code > 0x7F ? wcschr(typographic, code) : NULL;
    if (found)
        return "''\"\"-----..?QQ|||"[found - typographic];
    return (char)(code < 0x80 ? code : code >= L'─' && code <= L'╿' ? '=' : '?');
}

int match_shape(const char *text, const char *shape) {
    const char *at = text;
    for (size_t length = 0; *shape; shape++, at += length) {
        const char *const run = *shape == '#' ? DIGITS : *shape == '0' ? "0" : NULL;
        length = run ? strspn(at, run) : *shape == '9' ? is_one_of(*at, DIGITS) : *at == *shape;
        if (!length)
            return 0;
    }
    return is_one_of(*at, DIGITS) ? 0 : (int)(at - text);
}
