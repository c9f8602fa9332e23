/* model_evaluate with AVX-512. The board becomes 64 digits in one register, and each byte shuffle
 * picks two digits for each of 32 patterns. */
#include "plugins/heuristics/othello/patterns/model.h"

#if SH_X86
#include <immintrin.h>

SH_TARGET_AVX512 static inline __m512i read_patterns(const struct model *model, __m512i base_3,
                                                     __m512i base_6) {
    __m512i numbers = _mm512_setzero_si512();
    for (int pair = 0; pair < MOST_PATTERN_SQUARES / 2; pair++) {
        const __m512i squares = _mm512_load_si512(model->pair_squares[pair]);
        const __m512i digits = _mm512_permutex2var_epi8(base_3, squares, base_6);
        const __m512i pairs =
            _mm512_maddubs_epi16(digits, _mm512_load_si512(model->pair_factors[pair]));
        const __m512i powers = _mm512_load_si512(model->pair_powers[pair]);
        numbers = _mm512_add_epi16(numbers, _mm512_mullo_epi16(pairs, powers));
    }
    return numbers;
}

SH_TARGET_AVX512 static inline __m512i add_where(__m512i digits, uint64_t squares, char digit) {
    return _mm512_mask_add_epi8(digits, squares, digits, _mm512_set1_epi8(digit));
}

SH_TARGET_AVX512 static inline __m512i look_up(const struct model *model, const int8_t *weights,
                                               __m256i numbers, int first) {
    const __m512i places =
        _mm512_add_epi32(_mm512_cvtepu16_epi32(numbers), _mm512_loadu_si512(model->starts + first));
    const __m512i words = _mm512_i32gather_epi32(places, weights, 1);
    return _mm512_srai_epi32(_mm512_slli_epi32(words, 24), 24);
}

SH_TARGET_AVX512 int32_t model_evaluate_avx512(const sh_estimator *estimator,
                                               const void *position) {
    const struct model *model = estimator->data;
    const othello_state *state = position;
    const int8_t *weights = model->weights + (size_t)model_stage(model, state) * model->stage_size;
    const othello_board board = {.squares = model->squares};
    const uint64_t replies = othello_moves(&board, state->theirs, state->mine);
    const __m512i base_3 = add_where(_mm512_maskz_set1_epi8(state->mine, 1), state->theirs, 2);
    const __m512i base_6 = add_where(
        add_where(add_where(base_3, state->mine | state->theirs, 3), state->moves, 1), replies, 2);
    const __m512i numbers = read_patterns(model, base_3, base_6);
    const __m512i sums =
        _mm512_add_epi32(look_up(model, weights, _mm512_castsi512_si256(numbers), 0),
                         look_up(model, weights, _mm512_extracti64x4_epi64(numbers, 1), 16));
    int32_t score = _mm512_reduce_add_epi32(sums);

    uint32_t tallies[TALLIES];
    model_tallies(model, state, replies, tallies);
    for (int i = 0; i < TALLIES; i++) {
        score += weights[model->starts[PATTERNS + i] + tallies[i]];
    }
    return score;
}
#endif
