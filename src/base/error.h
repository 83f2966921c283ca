// Failures carry the exit code that they lead to, and a message that names the cause.
#pragma once

#include "base/text.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_DISAGREEMENT = 1,
    EXIT_USAGE = 2,
    EXIT_SYSTEM = 71, // MPI failed, or memory is short
    EXIT_IO = 74,
    EXIT_UNFINISHED = 75,
};

struct error {
    enum exit_code code;
    char message[1024];
};

PRINTF_LIKE(3) void set_error(struct error *error, enum exit_code code, const char *format, ...);

// For `return FAIL(...)` in a function that returns whether it succeeded.
#define FAIL(...) (set_error(__VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, EXIT_SYSTEM, "out of memory")

enum urgency {
    REMARK,
    WARNING,
    FOR_A_LOG, // a remark that someone at a terminal, who has just typed the command, can do
               // without
};

// Only the command line prints. The layers below it are handed one of these, or NULL for silence.
struct reporter {
    void *context;
    void (*message)(void *context, enum urgency urgency, const char *text);
    // Called many times a second while units are counted, and with a total of zero at the end.
    void (*progress)(void *context, size_t done, size_t total);
};

PRINTF_LIKE(3)
void report(const struct reporter *reporter, enum urgency urgency, const char *format, ...);

static inline void report_progress(const struct reporter *reporter, size_t done, size_t total) {
    if (reporter)
        reporter->progress(reporter->context, done, total);
}
