// Finds out which kernels this CPU can run, and chooses among them.
#include "simd/kernel.h"

static bool always(void) { return true; }

#if defined(__x86_64__)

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

#endif

static const struct kernel kernels[KERNEL_TOTAL] = {
    {KERNEL_portable, "portable", ISA_PORTABLE, always, always},
#if defined(__x86_64__)
    {KERNEL_avx2_no_pext, "avx2-no-pext", ISA_AVX2, has_avx2, always},
    {KERNEL_avx2, "avx2", ISA_AVX2, has_avx2, has_fast_pext},
    {KERNEL_avx512, "avx512", ISA_AVX512, has_avx512, always},
    {KERNEL_avx512_extended, "avx512-extended", ISA_AVX512, has_avx512_extended, always},
#elif defined(__aarch64__)
    {KERNEL_neon, "neon", ISA_NEON, always, always},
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

static const struct kernel *fastest_kernel(enum isa isa) {
    const struct kernel *best = NULL;
    for (int i = 0; available_kernel(i); i++) {
        const struct kernel *const kernel = available_kernel(i);
        if ((isa == ISA_AUTO || isa == kernel->isa) && kernel->suits_here())
            best = kernel;
    }
    return best;
}

const struct kernel *choose_kernel(enum isa isa, struct error *error) {
    const struct kernel *const kernel = fastest_kernel(isa);
    if (!kernel) {
        set_error(error, EXIT_USAGE, "this CPU cannot run the %s kernel; it has", isa_name(isa));
        for (enum isa other = ISA_PORTABLE; isa_name(other); other++)
            if (fastest_kernel(other))
                APPEND(error->message, "%s %s", other == ISA_PORTABLE ? "" : ",", isa_name(other));
    }
    return kernel;
}
