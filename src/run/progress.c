#include "run/progress.h"

#include "base/clock.h"
#include "base/error.h"

#include <math.h>
#include <stdio.h>

enum { BAR_WIDTH = 24 };

static const double BAR_PERIOD = 0.25, FIRST_LOG_LINE = 5, LONGEST_SILENCE = 600;

struct progress progress_start(enum progress_style style, size_t done_before, size_t total) {
    const double now = wall_seconds();
    return (struct progress){
        style, done_before, total, now, now + (style == PROGRESS_BAR ? BAR_PERIOD : FIRST_LOG_LINE),
        false};
}

void progress_update(struct progress *progress, size_t finished) {
    const double now = wall_seconds(), elapsed = now - progress->started;
    if (progress->style == PROGRESS_NONE || now < progress->next_report)
        return;
    const size_t done = progress->done_before + finished;
    const double share = (double)done / (double)progress->total;
    char line[160] = "";
    APPEND(line, "%.1f%%, %zu/%zu units", floor(share * 1000) / 10, done, progress->total);
    if (finished)
        APPEND(
            line, ", %s left",
            describe_seconds(elapsed / (double)finished * (double)(progress->total - done)).text);
    if (progress->style == PROGRESS_LOG) {
        say("%s", line);
        progress->next_report = now + fmin(elapsed, LONGEST_SILENCE);
        return;
    }
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= share * BAR_WIDTH ? '#' : '.';
    (void)fprintf(stderr, "\r[%s] %s\033[K", bar, line);
    progress->bar_shown = true;
    progress->next_report = now + BAR_PERIOD;
}

void progress_erase(struct progress *progress) {
    if (progress->bar_shown)
        (void)fputs("\r\033[K", stderr);
    progress->bar_shown = false;
}
