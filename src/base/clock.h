// Clocks, in seconds.
#pragma once

#include "base/text.h"

#include <time.h>

double wall_seconds(void);       // never steps back
double thread_cpu_seconds(void); // of the calling thread
double process_cpu_seconds(void);

// The date and time, like "2026-12-25T17:24:13Z".
struct short_text utc_now(void);

struct timespec to_timespec(double seconds);

// Sleeps, but a signal may cut it short.
void sleep_seconds(double seconds);
