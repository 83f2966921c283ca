// TERM, INT, USR1 and HUP ask a run to save and stop. They often arrive twice, so a second one
// changes nothing.
#pragma once

#include "base/error.h"

bool stop_on_signals(struct error *error);

// The first one caught, or zero.
int stop_signal(void);

const char *stop_signal_name(int number);
