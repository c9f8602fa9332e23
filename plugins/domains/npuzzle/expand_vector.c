/* Expands boards of up to 32 cells with no branch for each board: all four children are written,
 * and the next board's overwrite those that do not count. The plain twin is in expand.c.
 *
 * For 16 bytes, shape->patterns holds a 64-byte shuffle for each plan, which makes the children
 * from four copies of the parent. For 32, it holds a mask of one byte for each cell.
 */
#include "board.h"

#if SH_X86
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline))

/* Writes the four children of a board, and returns its plan. */
typedef const struct plan *slide_function(const struct plan *plans, const uint8_t *patterns,
                                          const uint8_t *tiles, uint32_t trail, uint8_t *children);

SH_TARGET_AVX2 INLINE size_t plan_index_16(__m128i board, uint32_t trail) {
    const int zeros = _mm_movemask_epi8(_mm_cmpeq_epi8(board, _mm_setzero_si128()));
    return plan_index(_tzcnt_u32((uint32_t)zeros), trail);
}

SH_TARGET_AVX2 INLINE const struct plan *slide_16_avx2(const struct plan *plans,
                                                       const uint8_t *patterns,
                                                       const uint8_t *tiles, uint32_t trail,
                                                       uint8_t *children) {
    const __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)tiles));
    const size_t index = plan_index_16(_mm256_castsi256_si128(twice), trail);
    for (size_t half = 0; half < 64; half += 32) {
        const __m256i shuffle = _mm256_loadu_si256((const void *)(patterns + index * 64 + half));
        _mm256_storeu_si256((void *)(children + half), _mm256_shuffle_epi8(twice, shuffle));
    }
    return &plans[index];
}

/* The blank is 0, so flipping the tile's bits on both cells swaps them. */
SH_TARGET_AVX2 INLINE const struct plan *slide_32_avx2(const struct plan *plans,
                                                       const uint8_t *patterns,
                                                       const uint8_t *tiles, uint32_t trail,
                                                       uint8_t *children) {
    const __m256i board = _mm256_loadu_si256((const void *)tiles);
    const int zeros = _mm256_movemask_epi8(_mm256_cmpeq_epi8(board, _mm256_setzero_si256()));
    const uint32_t blank = _tzcnt_u32((uint32_t)zeros);
    const struct plan *plan = &plans[plan_index(blank, trail)];
    const __m256i blank_mask = _mm256_loadu_si256((const void *)(patterns + (size_t)blank * 32));
    for (size_t j = 0; j < NPUZZLE_MOVES; j++) {
        const size_t target = plan->targets[j];
        const __m256i both =
            blank_mask | _mm256_loadu_si256((const void *)(patterns + target * 32));
        _mm256_storeu_si256((void *)(children + j * 32),
                            board ^ (both & _mm256_set1_epi8((char)tiles[target])));
    }
    return plan;
}

SH_TARGET_AVX2 INLINE void expand_with(slide_function *slide, size_t size,
                                       const sh_problem *problem, const sh_nodes *parents,
                                       const uint32_t *picked, uint32_t count, sh_prune prune,
                                       sh_nodes *children) {
    /* Copies, which the compiler knows that no store can change. */
    const struct trail_row *automaton = shape_of(problem)->automata[prune];
    const struct plan *plans = shape_of(problem)->plans;
    const uint8_t *patterns = shape_of(problem)->patterns;
    const sh_nodes in = *parents;
    const sh_nodes out = *children;
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t parent = picked[i];
        const uint32_t trail = in.trails[parent];
        const struct plan *plan =
            slide(plans, patterns, in.states + parent * size, trail, out.states + made * size);
        const __m128i moves = _mm_load_si128((const void *)plan->moves);
        const __m128 after = _mm_loadu_ps((const void *)&automaton[trail >> TRAIL_ROW_SHIFT]);
        const __m128i g = _mm_add_epi32(_mm_set1_epi32(in.g[parent]), _mm_set1_epi32(1));
        _mm_storeu_si128((void *)(out.parents + made), _mm_set1_epi32((int)picked[i]));
        _mm_storeu_si128((void *)(out.moves + made), moves);
        _mm_storeu_ps((void *)(out.trails + made), _mm_permutevar_ps(after, moves));
        _mm_storeu_si128((void *)(out.g + made), g);
        made += plan->count;
    }
    children->count = (uint32_t)made;
}

SH_TARGET_AVX2 static void expand_16_avx2(const sh_problem *problem, const sh_nodes *parents,
                                          const uint32_t *picked, uint32_t count, sh_prune prune,
                                          sh_nodes *children) {
    expand_with(slide_16_avx2, 16, problem, parents, picked, count, prune, children);
}

SH_TARGET_AVX2 static void expand_32_avx2(const sh_problem *problem, const sh_nodes *parents,
                                          const uint32_t *picked, uint32_t count, sh_prune prune,
                                          sh_nodes *children) {
    expand_with(slide_32_avx2, 32, problem, parents, picked, count, prune, children);
}

static void fill_shuffles(struct shape *shape, size_t plans) {
    for (size_t index = 0; index < plans; index++) {
        const uint8_t blank = (uint8_t)(index >> NPUZZLE_MOVES);
        for (size_t j = 0; j < NPUZZLE_MOVES; j++) {
            uint8_t *shuffle = shape->patterns + index * 64 + j * 16;
            const uint8_t target = shape->plans[index].targets[j];
            for (uint8_t cell = 0; cell < 16; cell++) {
                shuffle[cell] = cell == blank ? target : cell == target ? blank : cell;
            }
        }
    }
}

bool expand_prepare_vector(struct shape *shape, sh_host *host) {
    if (host->simd == SH_SIMD_NONE || shape->state_size > 32) {
        return true;
    }
    const size_t plans = plan_index((uint32_t)shape->puzzle.cells, 0);
    shape->patterns = host->allocate(host, shape->state_size == 16 ? plans * 64 : 32 * 32, SH_KEPT);
    if (shape->patterns == NULL) {
        return false;
    }
    if (shape->state_size == 16) {
        fill_shuffles(shape, plans);
        shape->hooks.expand = expand_16_avx2;
    } else {
        for (size_t cell = 0; cell < 32; cell++) {
            shape->patterns[cell * 32 + cell] = UINT8_MAX;
        }
        shape->hooks.expand = expand_32_avx2;
    }
    return true;
}

#else

bool expand_prepare_vector(struct shape *shape, sh_host *host) {
    (void)shape;
    (void)host;
    return true;
}

#endif
