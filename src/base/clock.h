// Clocks, in seconds.
#pragma once

#include <time.h>

double wall_seconds(void);       // never steps back
double thread_cpu_seconds(void); // of the calling thread
double process_cpu_seconds(void);

struct timespec to_timespec(double seconds);

// Sleeps, but a signal may cut it short.
void sleep_seconds(double seconds);
