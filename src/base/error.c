#include "base/error.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

void set_error(struct error *error, enum exit_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
}

void report(const struct reporter *reporter, enum urgency urgency, const char *format, ...) {
    if (!reporter)
        return;
    char line[3 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    reporter->message(reporter->context, urgency, line);
}
