// Estimates a total from a simple random sample of its terms.
#pragma once

struct sample {
    double size, sum, squares;
};

struct projection {
    double value;
    double margin; // of a 95% confidence interval; infinite if the sample is too small to say
};

static inline void sample_add(struct sample *sample, double term) {
    *sample = (struct sample){sample->size + 1, sample->sum + term, sample->squares + term * term};
}

// How many equal terms would carry the sum as well as these do (Kish's effective size). Most cases
// are empty and a few are large, so it may be far less than the sample's size.
static inline double effective_size(struct sample sample) {
    return sample.squares > 0 ? sample.sum * sample.sum / sample.squares : 0;
}

// The sample must not be empty.
struct projection project(struct sample sample, double population);
