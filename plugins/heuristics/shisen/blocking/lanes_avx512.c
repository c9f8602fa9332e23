/* The build of lanes.h for AVX-512. */
#include "plugins/heuristics/shisen/blocking/blocking.h"

#if SH_X86
#include <immintrin.h>

#define TARGET SH_TARGET_AVX512

typedef uint8_t bytes __attribute__((vector_size(64)));

TARGET static inline bytes bytes_least(bytes a, bytes b) {
    return (bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

#include "plugins/heuristics/shisen/blocking/lanes.h"

void lanes_use_avx512(struct blocking *blocking) {
    blocking->sure_loss = judge_sure_loss;
    blocking->burial = judge_burial;
}
#endif
