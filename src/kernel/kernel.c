#include "kernel/kernel.h"

#define DECLARE_LOOPS(suffix)                                                                      \
    list_halves_fn list_halves_##suffix;                                                           \
    sift_halves_fn sift_halves_##suffix;                                                           \
    join_halves_fn join_halves_##suffix;                                                           \
    search_colour_fn search_colour_##suffix;                                                       \
    lay_planes_fn lay_planes_##suffix;                                                             \
    count_planes_fn count_planes_##suffix;                                                         \
    pair_colours_fn pair_colours_##suffix
#define LOOPS(suffix)                                                                              \
    list_halves_##suffix, sift_halves_##suffix, join_halves_##suffix, search_colour_##suffix,      \
        lay_planes_##suffix, count_planes_##suffix, pair_colours_##suffix, .always_planes = false

static bool always(void) { return true; }

DECLARE_LOOPS(portable);

#if defined(__x86_64__)
DECLARE_LOOPS(avx2_no_pext);
DECLARE_LOOPS(avx2);
DECLARE_LOOPS(avx512);
DECLARE_LOOPS(avx512_extended);

static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

// Before Zen 3, AMD's pext is microcoded and takes hundreds of cycles.
static bool has_fast_pext(void) {
    return __builtin_cpu_is("intel") ||
           (__builtin_cpu_is("amd") && !__builtin_cpu_is("amdfam15h") &&
            !__builtin_cpu_is("amdfam17h"));
}

static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
}

static bool has_avx512_extended(void) {
    return has_avx512() && __builtin_cpu_supports("avx512vpopcntdq") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("gfni");
}
#elif defined(__aarch64__)
DECLARE_LOOPS(neon);
#endif

static const struct kernel kernels[] = {
    {"portable", ISA_PORTABLE, always, always, 100, LOOPS(portable)},
#if defined(__x86_64__)
    {"avx2-no-pext", ISA_AVX2, has_avx2, always, 550, LOOPS(avx2_no_pext)},
    {"avx2", ISA_AVX2, has_avx2, has_fast_pext, 550, LOOPS(avx2)},
    {"avx512", ISA_AVX512, has_avx512, always, 700, LOOPS(avx512)},
    {"avx512-extended", ISA_AVX512, has_avx512_extended, always, 700, LOOPS(avx512_extended)},
#elif defined(__aarch64__)
    {"neon", ISA_NEON, always, always, 550, LOOPS(neon)},
#endif
};

const char *isa_name(enum isa isa) {
    static const char *const names[] = {"auto", "portable", "avx2", "avx512", "neon"};
    return isa <= ISA_NEON ? names[isa] : NULL;
}

const struct kernel *available_kernel(int index) {
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
        if (kernels[i].runs_here() && index-- == 0)
            return &kernels[i];
    return NULL;
}

const struct kernel *choose_kernel(enum isa isa) {
    const struct kernel *best = NULL;
    for (int i = 0; available_kernel(i); i++) {
        const struct kernel *const kernel = available_kernel(i);
        if ((isa == ISA_AUTO || isa == kernel->isa) && kernel->suits_here())
            best = kernel;
    }
    return best;
}
