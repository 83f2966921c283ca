// A link's messages, carried by MPI.
#pragma once

#include "run/link.h"

struct channel;

// Gives the link its channel, and its functions to send and receive.
bool channel_open(struct link *link, struct error *error);

bool channel_is_dead(const struct channel *channel, int rank);
bool channel_has_deaths(const struct channel *channel);

// Waits until what was sent has left, and frees the channel. After a failure the job must abort.
bool channel_close(struct channel *channel, struct error *error);
