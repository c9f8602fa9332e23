/* `expand` for boards of up to 64 bits, eight children at a time in AVX-512. */
#include "board.h"

#if SH_X86
#include <immintrin.h>

typedef uint64_t bits;
typedef uint64_t lanes __attribute__((vector_size(64)));
#define LANE_COUNT 8
#define LANES_TARGET SH_TARGET_AVX512
#define LANES_EXPAND expand_64_avx512

LANES_TARGET static inline lanes lanes_all(bits set) {
    return (lanes){0} + set;
}

LANES_TARGET static inline lanes lanes_up(lanes set, int count) {
    return set << count;
}

LANES_TARGET static inline lanes lanes_down(lanes set, int count) {
    return set >> count;
}

LANES_TARGET static inline lanes lanes_subtract(lanes from, lanes taken) {
    return from - taken;
}

LANES_TARGET static inline lanes lanes_any(lanes set) {
    return (lanes)(set != 0);
}

LANES_TARGET static inline lanes lanes_less(lanes first, lanes second) {
    return (lanes)(first < second);
}

LANES_TARGET static inline lanes lanes_number(int number) {
    return lanes_all((bits)number);
}

LANES_TARGET static inline uint32_t lanes_first(lanes mask) {
    return (uint32_t)__builtin_ctz(_mm512_movepi64_mask((__m512i)mask) | 0x100U);
}

LANES_TARGET static inline lanes lanes_count(lanes set) {
    return (lanes)_mm512_popcnt_epi64((__m512i)set);
}

LANES_TARGET static inline lanes lanes_times(lanes number, int factor) {
    return (lanes)_mm512_mul_epu32((__m512i)number, _mm512_set1_epi64(factor));
}

LANES_TARGET static inline lanes lanes_only(int lane) {
    return (lanes)((lanes){0, 1, 2, 3, 4, 5, 6, 7} == (uint64_t)lane);
}

LANES_TARGET static inline void lanes_store_numbers(int32_t *numbers, lanes values) {
    _mm256_storeu_si256((void *)numbers, _mm512_cvtepi64_epi32((__m512i)values));
}

LANES_TARGET static inline void lanes_store_states(uint8_t *states, lanes first, lanes second,
                                                   lanes third, lanes fourth) {
    const __m512i low = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    const __m512i high = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
    const __m512i low_pairs = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
    const __m512i high_pairs = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
    for (int half = 0; half < 2; half++) {
        const __m512i picks = half == 0 ? low : high;
        const __m512i discs = _mm512_permutex2var_epi64((__m512i)first, picks, (__m512i)second);
        const __m512i threats = _mm512_permutex2var_epi64((__m512i)third, picks, (__m512i)fourth);
        _mm512_storeu_si512(states + 128 * half,
                            _mm512_permutex2var_epi64(discs, low_pairs, threats));
        _mm512_storeu_si512(states + 128 * half + 64,
                            _mm512_permutex2var_epi64(discs, high_pairs, threats));
    }
}

#include "lanes_expand.h"
#endif
