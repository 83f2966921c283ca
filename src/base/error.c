#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void set_error(struct error *error, enum exit_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
}

void say(const char *format, ...) {
    char line[16384];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    // A failure to write to stderr has nowhere to be reported.
    (void)fprintf(stderr, "sqmpi: %s\n", line);
}
