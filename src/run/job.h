// What every rank is asked to do, and how that and its results travel as 64-bit words.
#pragma once

#include "plan/plan.h"
#include "run/link.h"

enum { MAX_THREADS = 4096 };

struct job {
    struct plan plan;
    bool plain; // count with the method's plain counter
    enum isa isa;
    int threads;  // in each process, or zero for each to decide
    int patience; // seconds that a worker waits to hear from the master; zero for ever
};

void pack_job(const struct job *job, struct message *message);
bool unpack_job(const struct message *message, struct job *job, struct error *error);

// "host=H kernel=K commit=C", of this process.
struct phrase identity_of(const struct job *job, const struct kernel *kernel);

void pack_ready(int threads, const struct phrase *identity, struct message *message);
void unpack_ready(const struct message *message, int *threads, struct phrase *identity);

static inline size_t record_words(const struct plan *plan) { return 2 + 2 * (size_t)plan->width; }
void pack_record(const struct plan *plan, const struct record *record, uint64_t *words);
void unpack_record(const struct plan *plan, const uint64_t *words, struct record *record);

void pack_error(const struct error *error, struct message *message);
void unpack_error(const struct message *message, struct error *error);
