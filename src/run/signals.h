// TERM, INT, USR1 and HUP ask a run to save and stop. They often arrive twice, so a second one
// changes nothing.
#pragma once

#include <stdbool.h>

bool catch_stop_signals(void);

// The first one caught, or zero.
int stop_signal(void);

const char *stop_signal_name(int number);
