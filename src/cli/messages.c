#include "cli/messages.h"

#include "base/clock.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { BAR_WIDTH = 24 };
static const double BAR_PERIOD = 0.25, FIRST_LOG_LINE = 5, LONGEST_SILENCE = 600;

void say(const char *format, ...) {
    char line[16384];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    // A failure to write to stderr has nowhere to be reported.
    (void)fprintf(stderr, "sqmpi: %s\n", line);
}

void erase_bar(struct messenger *messenger) {
    if (messenger->bar_shown)
        (void)fputs("\r\033[K", stderr);
    messenger->bar_shown = false;
}

static void show_message(void *context, enum urgency urgency, const char *text) {
    struct messenger *const messenger = context;
    erase_bar(messenger);
    const bool unwanted = messenger->quiet || (urgency == FOR_A_LOG && messenger->on_terminal);
    if (urgency == WARNING || !unwanted)
        say("%s%s", urgency == WARNING ? "warning: " : "", text);
}

static void write_progress(struct messenger *messenger, size_t done, size_t total, double now) {
    const double share = (double)done / (double)total, elapsed = now - messenger->started;
    char line[160] = "";
    APPEND(line, "%.1f%%, %zu/%zu units", floor(share * 1000) / 10, done, total);
    if (done > messenger->done_before) {
        const double each = elapsed / (double)(done - messenger->done_before);
        APPEND(line, ", %s left", describe_seconds(each * (double)(total - done)).text);
    }
    if (!messenger->on_terminal) {
        say("%s %s", utc_now().text, line);
        messenger->next_report = now + fmin(elapsed, LONGEST_SILENCE);
        return;
    }
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= share * BAR_WIDTH ? '#' : '.';
    (void)fprintf(stderr, "\r[%s] %s\033[K", bar, line);
    messenger->bar_shown = true;
    messenger->next_report = now + BAR_PERIOD;
}

static void show_progress(void *context, size_t done, size_t total) {
    struct messenger *const messenger = context;
    const double now = wall_seconds();
    if (total == 0) {
        erase_bar(messenger);
    } else if (!messenger->running) {
        messenger->done_before = done;
        messenger->started = now;
        messenger->next_report = now + (messenger->on_terminal ? BAR_PERIOD : FIRST_LOG_LINE);
    } else if (!messenger->quiet && now >= messenger->next_report) {
        write_progress(messenger, done, total, now);
    }
    messenger->running = total > 0;
}

struct reporter reporter_for(struct messenger *messenger) {
    return (struct reporter){messenger, show_message, show_progress};
}
