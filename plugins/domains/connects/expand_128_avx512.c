/* `expand` for boards of up to 128 bits, four children at a time in AVX-512.
 * A lane is two words, low one first, and holds a number in both. */
#include "board.h"

#if SH_X86
#include <immintrin.h>

typedef wide_bits bits;
typedef uint64_t lanes __attribute__((vector_size(64)));
#define LANE_COUNT 4
#define LANES_TARGET SH_TARGET_AVX512
#define LANES_EXPAND expand_128_avx512

LANES_TARGET static inline lanes low_to_high(lanes set) {
    return (lanes)_mm512_bslli_epi128((__m512i)set, 8);
}

LANES_TARGET static inline lanes high_to_low(lanes set) {
    return (lanes)_mm512_bsrli_epi128((__m512i)set, 8);
}

LANES_TARGET static inline lanes swap_halves(lanes set) {
    return (lanes)_mm512_shuffle_epi32((__m512i)set, _MM_PERM_BADC);
}

LANES_TARGET static inline lanes lanes_all(bits set) {
    return (lanes)_mm512_broadcast_i64x2(_mm_set_epi64x((int64_t)(set >> 64), (int64_t)set));
}

LANES_TARGET static inline lanes lanes_up(lanes set, int count) {
    return (lanes)_mm512_shldv_epi64((__m512i)set, (__m512i)low_to_high(set),
                                     _mm512_set1_epi64(count));
}

LANES_TARGET static inline lanes lanes_down(lanes set, int count) {
    return (lanes)_mm512_shrdv_epi64((__m512i)set, (__m512i)high_to_low(set),
                                     _mm512_set1_epi64(count));
}

LANES_TARGET static inline lanes lanes_subtract(lanes from, lanes taken) {
    return from - taken + low_to_high((lanes)(from < taken));
}

LANES_TARGET static inline lanes lanes_any(lanes set) {
    return (lanes)((set | swap_halves(set)) != 0);
}

LANES_TARGET static inline lanes lanes_less(lanes first, lanes second) {
    const lanes less = (lanes)(first < second);
    const lanes decided = high_to_low(less | (low_to_high(less) & (lanes)(first == second)));
    return decided | low_to_high(decided);
}

LANES_TARGET static inline lanes lanes_number(int number) {
    return (lanes){0} + (uint64_t)number;
}

LANES_TARGET static inline uint32_t lanes_first(lanes mask) {
    return (uint32_t)__builtin_ctz(_mm512_movepi64_mask((__m512i)mask) | 0x100U) / 2;
}

LANES_TARGET static inline lanes lanes_count(lanes set) {
    const lanes halves = (lanes)_mm512_popcnt_epi64((__m512i)set);
    return halves + swap_halves(halves);
}

LANES_TARGET static inline lanes lanes_times(lanes number, int factor) {
    return (lanes)_mm512_mul_epu32((__m512i)number, _mm512_set1_epi64(factor));
}

LANES_TARGET static inline lanes lanes_only(int lane) {
    return (lanes)((lanes){0, 0, 1, 1, 2, 2, 3, 3} == (uint64_t)lane);
}

LANES_TARGET static inline void lanes_store_numbers(int32_t *numbers, lanes values) {
    const __m512i picks = _mm512_setr4_epi32(0, 4, 8, 12);
    _mm_storeu_si128((void *)numbers,
                     _mm512_castsi512_si128(_mm512_permutexvar_epi32(picks, (__m512i)values)));
}

LANES_TARGET static inline void lanes_store_states(uint8_t *states, lanes first, lanes second,
                                                   lanes third, lanes fourth) {
    const __m512i low_discs = _mm512_shuffle_i64x2((__m512i)first, (__m512i)second, 0x44);
    const __m512i high_discs = _mm512_shuffle_i64x2((__m512i)first, (__m512i)second, 0xee);
    const __m512i low_threats = _mm512_shuffle_i64x2((__m512i)third, (__m512i)fourth, 0x44);
    const __m512i high_threats = _mm512_shuffle_i64x2((__m512i)third, (__m512i)fourth, 0xee);
    _mm512_storeu_si512(states, _mm512_shuffle_i64x2(low_discs, low_threats, 0x88));
    _mm512_storeu_si512(states + 64, _mm512_shuffle_i64x2(low_discs, low_threats, 0xdd));
    _mm512_storeu_si512(states + 128, _mm512_shuffle_i64x2(high_discs, high_threats, 0x88));
    _mm512_storeu_si512(states + 192, _mm512_shuffle_i64x2(high_discs, high_threats, 0xdd));
}

#include "lanes_expand.h"
#endif
