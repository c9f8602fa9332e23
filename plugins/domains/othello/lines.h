/* Primitives that the AVX2 and AVX-512 kernels share; plain.c has their twins. One move's flips
 * come from packing its four lines into bytes, since a vector's answer takes longer to arrive. */
#ifndef OTHELLO_LINES_H
#define OTHELLO_LINES_H

#include "plugins/domains/othello/kernel.h"

#include <immintrin.h>

KERNEL INLINE uint64_t find_flips(const struct board *board, uint64_t own, uint64_t other,
                                  uint32_t square) {
    const struct crossing *crossing = &board->crossings[square];
    uint64_t flips = 0;
    for (int i = 0; i < 4; i++) {
        const uint64_t line = crossing->lines[i];
        const uint64_t place = crossing->places[i];
        const uint64_t ends =
            board->run_ends[place + _pext_u64(other, line)] & _pext_u64(own, line);
        flips |= _pdep_u64(board->between[place + ends], line);
    }
    return flips;
}

/* The low byte is the mover's count, and the next one the other side's. */
KERNEL INLINE uint32_t count_last_flips(const struct board *board, uint64_t own, uint32_t square) {
    const struct crossing *crossing = &board->crossings[square];
    uint32_t counts = 0;
    for (int i = 0; i < 4; i++) {
        counts += board->last_flips[crossing->last_flips[i] + _pext_u64(own, crossing->lines[i])];
    }
    return counts;
}

/* othello_moves, with a lane for each of the four lines. */
KERNEL INLINE uint64_t find_moves(const struct board *board, uint64_t own, uint64_t other) {
    typedef uint64_t lanes __attribute__((vector_size(32)));
    const lanes step = {1, 7, 8, 9};
    const lanes inner = {OTHELLO_INNER_COLUMNS, OTHELLO_INNER_COLUMNS, UINT64_MAX,
                         OTHELLO_INNER_COLUMNS};
    const lanes from = {own, own, own, own};
    const lanes discs = inner & other;
    const lanes pairs = discs & discs << step;
    lanes up = discs & from << step;
    lanes down = discs & from >> step;
    up |= discs & up << step;
    down |= discs & down >> step;
    for (int twice = 0; twice < 2; twice++) {
        up |= pairs & up << 2 * step;
        down |= (pairs >> step) & down >> 2 * step;
    }
    const __m256i reached = (__m256i)(up << step | down >> step);
    const __m128i half = _mm256_castsi256_si128(reached) | _mm256_extracti128_si256(reached, 1);
    const uint64_t all = (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
    return all & board->shape.squares & ~(own | other);
}

#endif
