/* The code that searches spend their time in, built once for each level of vector instructions.
 *
 * plain.c, avx2.c and avx512.c each define a few primitives, and then include endgame.h and
 * expand.h, which are written in terms of them. All three give the same results and counts.
 */
#ifndef OTHELLO_KERNEL_H
#define OTHELLO_KERNEL_H

#include "plugins/domains/othello/board.h"

/* Positions with this many empty squares or fewer are left to `solve_leaf`. */
#define LEAF_EMPTIES 9

/* A set-up position may have a move on nearly every empty square. */
#define MOST_MOVES 64

struct kernel {
    uint32_t (*expand)(const sh_problem *problem, const void *state, sh_children *children);
    int32_t (*solve_leaf)(const sh_problem *problem, const void *state, int32_t alpha, int32_t beta,
                          sh_leaf *leaf);
};

extern const struct kernel kernel_plain;
#if SH_X86
extern const struct kernel kernel_avx2;
extern const struct kernel kernel_avx512;
#endif

static inline const struct kernel *kernel_for(sh_simd simd) {
#if SH_X86
    if (simd != SH_SIMD_NONE) {
        return simd == SH_SIMD_AVX2 ? &kernel_avx2 : &kernel_avx512;
    }
#endif
    (void)simd;
    return &kernel_plain;
}

/* A position's children, in the order of their squares, each seen by the side to move there. */
struct brood {
    _Alignas(64) uint64_t mine[MOST_MOVES];
    uint64_t theirs[MOST_MOVES];
    uint64_t moves[MOST_MOVES];
    /* MOST_MOVES times the child's promise, plus its index here. Above 0. */
    int32_t ranks[MOST_MOVES];
};

/* A move's promise: the fewer replies it leaves, the smaller its proof is likely to be. */
enum {
    PROMISE_BASE = 2048,
    PER_REPLY = -16,
    PER_CORNER_REPLY = -16,
    PER_OPENING = -2, /* an empty square next to the mover's discs: a reply to come */
    FOR_CORNER = 16,
    FOR_BESIDE_CORNER = -4,
    FOR_INSIDE_CORNER = -8,
    FOR_ODD_QUARTER = 8
};

#define INLINE static inline __attribute__((always_inline))

/* The quarters with an odd number of empty squares. Who plays there first tends to play last. */
INLINE uint64_t odd_quarters(const struct board *board, uint64_t empty) {
    uint64_t odd = 0;
    for (int i = 0; i < 4; i++) {
        odd |= board->quarters[i] & -(uint64_t)(othello_count(empty & board->quarters[i]) & 1);
    }
    return odd;
}

#endif
