/* Finds a group's cells and sequence with two byte shuffles: one turns the board, and one turns
 * tiles into labels. The plain twin is locate_plain. Both read 32 bytes of any state, for which a
 * batch's slack leaves room. */
#include "database.h"

#if SH_X86
#include <immintrin.h>

#define EACH_BYTE(bits) (0x0101010101010101ULL * (bits))
#define LABEL_MASK ((1U << LABEL_BITS) - 1)

SH_TARGET_AVX2 static inline __m256i look_up(const uint8_t *table, __m256i indices) {
    const __m256i low = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    const __m256i high = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(table + 16)));
    return _mm256_blendv_epi8(_mm256_shuffle_epi8(low, indices), _mm256_shuffle_epi8(high, indices),
                              _mm256_slli_epi16(indices, 3));
}

SH_TARGET_AVX2 static void locate_avx2(const struct database *database, const uint8_t *states,
                                       const struct probe *probes, uint32_t count,
                                       struct placement *placements) {
    const size_t size = database->state_size;
    const cell_set all = database->tables[0].pattern.grid.all;
    for (uint32_t i = 0; i < count; i++) {
        const struct lens *lens = probes[i].lens;
        const __m256i sources = _mm256_load_si256((const void *)lens->sources);
        const __m256i labels =
            look_up(lens->labels, look_up(states + probes[i].node * size, sources));
        const cell_set cells = (uint32_t)_mm256_movemask_epi8(labels) & all;
        uint64_t words[4];
        _mm256_storeu_si256((void *)words, labels);
        uint64_t sequence = 0;
        for (size_t word = size / 8; word-- > 0;) {
            const uint64_t wanted = _pdep_u64(cells >> (8 * word), EACH_BYTE(1)) * LABEL_MASK;
            sequence = sequence << _mm_popcnt_u64(wanted) | _pext_u64(words[word], wanted);
        }
        placements[i] = (struct placement){cells, (uint32_t)sequence};
    }
}

SH_TARGET_AVX512 static void locate_avx512(const struct database *database, const uint8_t *states,
                                           const struct probe *probes, uint32_t count,
                                           struct placement *placements) {
    const size_t size = database->state_size;
    const __mmask32 all = database->tables[0].pattern.grid.all;
    for (uint32_t i = 0; i < count; i++) {
        const struct lens *lens = probes[i].lens;
        const __m256i tiles = _mm256_permutexvar_epi8(
            _mm256_load_si256((const void *)lens->sources),
            _mm256_loadu_si256((const void *)(states + probes[i].node * size)));
        const __m256i labels = _mm256_maskz_permutexvar_epi8(
            all, tiles, _mm256_load_si256((const void *)lens->labels));
        const __mmask32 cells = _mm256_movepi8_mask(labels);
        const __m256i together = _mm256_maskz_compress_epi8(cells, labels);
        const uint64_t bytes = (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(together));
        placements[i] =
            (struct placement){cells, (uint32_t)_pext_u64(bytes, EACH_BYTE(LABEL_MASK))};
    }
}

locate_function *locate_choose(sh_simd simd) {
    return simd == SH_SIMD_AVX512 ? locate_avx512
           : simd == SH_SIMD_AVX2 ? locate_avx2
                                  : locate_plain;
}

#else

locate_function *locate_choose(sh_simd simd) {
    (void)simd;
    return locate_plain;
}

#endif
