#include "base/clock.h"

static double read_clock(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) == 0 ? (double)now.tv_sec + (double)now.tv_nsec / 1e9 : 0;
}

double wall_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double thread_cpu_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

double process_cpu_seconds(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

struct short_text utc_now(void) {
    const time_t now = time(NULL);
    struct tm utc;
    struct short_text date = {"unknown"};
    if (gmtime_r(&now, &utc))
        (void)strftime(date.text, sizeof date.text, "%FT%TZ", &utc);
    return date;
}

struct timespec to_timespec(double seconds) {
    const time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

void sleep_seconds(double seconds) {
    const struct timespec span = to_timespec(seconds);
    nanosleep(&span, NULL);
}
