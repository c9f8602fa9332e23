/* What the processor offers. */
#include "core/host/services/session.h"

#include <sched.h>
#include <stdlib.h>

const char *simd_name(sh_simd level) {
    return level == SH_SIMD_AVX512 ? "avx512" : level == SH_SIMD_AVX2 ? "avx2" : "none";
}

static sh_simd processor_level(void) {
#if SH_X86
    /* Every processor with BMI2 has LZCNT, which not every compiler can ask about. */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
        return SH_SIMD_NONE;
    }
    const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                      __builtin_cpu_supports("avx512vbmi2") &&
                      __builtin_cpu_supports("avx512vpopcntdq");
    return wide ? SH_SIMD_AVX512 : SH_SIMD_AVX2;
#else
    return SH_SIMD_NONE;
#endif
}

sh_simd simd_level(void) {
    const char *asked = getenv("SOLVERHOST_SIMD");
    const sh_simd most = processor_level();
    for (sh_simd level = SH_SIMD_NONE; asked != NULL && level < most; level++) {
        if (same_name(asked, simd_name(level))) {
            return level;
        }
    }
    return most;
}

uint32_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}
