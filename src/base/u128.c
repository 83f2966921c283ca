#include "base/u128.h"

#include <stdint.h>

struct decimal decimal(u128 value) {
    char backward[sizeof(struct decimal)];
    size_t length = 0;
    for (; value > UINT64_MAX; value /= 10)
        backward[length++] = (char)('0' + (int)(value % 10));
    uint64_t rest = (uint64_t)value; // 64-bit division is far quicker
    do
        backward[length++] = (char)('0' + rest % 10);
    while (rest /= 10);
    struct decimal text = {0};
    for (size_t i = 0; i < length; i++)
        text.digits[i] = backward[length - 1 - i];
    return text;
}

bool scan_decimal(const char **cursor, u128 *value) {
    const char *at = *cursor;
    u128 number = 0;
    for (; *at >= '0' && *at <= '9'; at++)
        if (__builtin_mul_overflow(number, 10U, &number) ||
            __builtin_add_overflow(number, (unsigned)(*at - '0'), &number))
            return false;
    if (at == *cursor)
        return false;
    *cursor = at;
    *value = number;
    return true;
}
