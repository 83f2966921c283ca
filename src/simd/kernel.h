// A kernel is one build of the hot loops, for an instruction set. Each method has its own table of
// loops for every kernel, and each process chooses a kernel when it starts.
#pragma once

#include "base/error.h"

enum isa { ISA_AUTO, ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_NEON };

// NULL past the last value.
const char *isa_name(enum isa isa);

// Expands DO(suffix, with) for each build, slowest first. meson.build has their flags.
#if defined(__x86_64__)
#define FOR_EACH_KERNEL(DO, with)                                                                  \
    DO(portable, with)                                                                             \
    DO(avx2_no_pext, with) DO(avx2, with) DO(avx512, with) DO(avx512_extended, with)
#elif defined(__aarch64__)
#define FOR_EACH_KERNEL(DO, with) DO(portable, with) DO(neon, with)
#else
#define FOR_EACH_KERNEL(DO, with) DO(portable, with)
#endif

#define KERNEL_ID(suffix, unused) KERNEL_##suffix,
enum kernel_id { FOR_EACH_KERNEL(KERNEL_ID, ) KERNEL_TOTAL };

struct kernel {
    enum kernel_id id;
    const char *name; // an instruction set may have several builds
    enum isa isa;
    bool (*runs_here)(void);
    bool (*suits_here)(void); // false where an earlier build of the same set is faster
};

// The kernels that this CPU can run, slowest first. NULL past the last.
const struct kernel *available_kernel(int index);

// The fastest kernel of an instruction set, or of any for ISA_AUTO. NULL, with the error set, if
// this CPU has none.
const struct kernel *choose_kernel(enum isa isa, struct error *error);

// A method's loops/table.c defines `const struct NAME KERNEL_NAME(NAME)`, once for each kernel.
// LOOP_TABLES(NAME) gathers those in an array NAME_by_kernel, which a kernel's id indexes.
#define DECLARE_LOOP_TABLE(suffix, name) extern const struct name name##_##suffix;
#define ADDRESS_OF_LOOP_TABLE(suffix, name) &name##_##suffix,
#define LOOP_TABLES(name)                                                                          \
    FOR_EACH_KERNEL(DECLARE_LOOP_TABLE, name)                                                      \
    static const struct name *const name##_by_kernel[] = {                                         \
        FOR_EACH_KERNEL(ADDRESS_OF_LOOP_TABLE, name)}
