/* The kernel for processors with AVX-512. It makes eight children at once, one in each lane, with
 * their replies and ranks and without a branch. brood.h is its twin. */
#include "plugins/domains/othello/kernel.h"

#if SH_X86
#define KERNEL SH_TARGET_AVX512

#include "plugins/domains/othello/lines.h"

typedef uint64_t lanes __attribute__((vector_size(64)));

KERNEL INLINE lanes in_all_lanes(uint64_t word) {
    return (lanes)_mm512_set1_epi64((long long)word);
}

KERNEL INLINE __mmask8 lanes_meeting(lanes these, lanes those) {
    return _mm512_test_epi64_mask((__m512i)these, (__m512i)those);
}

/* The runs of `discs` that start next to `from`, towards higher and towards lower squares. */
struct runs {
    lanes up;
    lanes down;
};

KERNEL INLINE struct runs find_runs(lanes from, lanes discs, int step) {
    const lanes pairs = discs & discs << step;
    struct runs runs = {discs & from << step, discs & from >> step};
    runs.up |= discs & runs.up << step;
    runs.down |= discs & runs.down >> step;
    for (int twice = 0; twice < 2; twice++) {
        runs.up |= pairs & runs.up << 2 * step;
        runs.down |= (pairs >> step) & runs.down >> 2 * step;
    }
    return runs;
}

KERNEL INLINE lanes flips_along(lanes own, lanes discs, lanes placed, int step) {
    const struct runs runs = find_runs(placed, discs, step);
    const __m512i up =
        _mm512_maskz_mov_epi64(lanes_meeting(runs.up, own >> step), (__m512i)runs.up);
    return (lanes)_mm512_mask_or_epi64(up, lanes_meeting(runs.down, own << step), up,
                                       (__m512i)runs.down);
}

KERNEL INLINE lanes past_runs(lanes own, lanes discs, int step) {
    const struct runs runs = find_runs(own, discs, step);
    return runs.up << step | runs.down >> step;
}

KERNEL INLINE lanes around(lanes squares) {
    squares |= (squares & ~OTHELLO_COLUMN_H) << 1 | (squares & ~OTHELLO_COLUMN_A) >> 1;
    return squares | squares << 8 | squares >> 8;
}

KERNEL INLINE lanes weigh_count(lanes squares, int weight) {
    return (lanes)_mm512_mul_epi32(_mm512_popcnt_epi64((__m512i)squares),
                                   _mm512_set1_epi64(MOST_MOVES * weight));
}

KERNEL INLINE lanes add_where(lanes ranks, lanes placed, uint64_t squares, int weight) {
    return (lanes)_mm512_mask_add_epi64((__m512i)ranks,
                                        lanes_meeting(placed, in_all_lanes(squares)),
                                        (__m512i)ranks, _mm512_set1_epi64(MOST_MOVES * weight));
}

/* Makes the children of the first eight of `moves`, from index `first` on. Lanes past the last move
 * get rank 0. */
KERNEL INLINE void make_eight(const struct board *board, uint64_t own_discs, uint64_t other_discs,
                              uint64_t moves, uint64_t odd, struct brood *brood, uint32_t first) {
    const lanes lane_numbers = {0, 1, 2, 3, 4, 5, 6, 7};
    const __m512i all_squares = (__m512i)(lane_numbers * 0x0808080808080808 + 0x0706050403020100);
    const __m512i squares = _mm512_mask_compress_epi8(_mm512_set1_epi8(64), moves, all_squares);
    const lanes placed = (lanes)_mm512_sllv_epi64(
        _mm512_set1_epi64(1), _mm512_cvtepu8_epi64(_mm512_castsi512_si128(squares)));

    const lanes own = in_all_lanes(own_discs);
    const lanes other = in_all_lanes(other_discs);
    lanes inner = other & OTHELLO_INNER_COLUMNS;
    const lanes flips = flips_along(own, inner, placed, 1) | flips_along(own, inner, placed, 7) |
                        flips_along(own, other, placed, 8) | flips_along(own, inner, placed, 9);
    const lanes mine = other ^ flips;
    const lanes theirs = own ^ flips ^ placed;

    const lanes empty = board->shape.squares & ~(own | other | placed);
    inner = theirs & OTHELLO_INNER_COLUMNS;
    const lanes replies = empty & (past_runs(mine, inner, 1) | past_runs(mine, inner, 7) |
                                   past_runs(mine, theirs, 8) | past_runs(mine, inner, 9));

    lanes ranks = lane_numbers + (MOST_MOVES * PROMISE_BASE + first);
    ranks = add_where(ranks, placed, board->shape.corners, FOR_CORNER);
    ranks = add_where(ranks, placed, board->beside_corners, FOR_BESIDE_CORNER);
    ranks = add_where(ranks, placed, board->inside_corners, FOR_INSIDE_CORNER);
    ranks = add_where(ranks, placed, odd, FOR_ODD_QUARTER);
    ranks += weigh_count(around(theirs) & empty, PER_OPENING);
    ranks += weigh_count(replies, PER_REPLY) +
             weigh_count(replies & board->shape.corners, PER_CORNER_REPLY);

    _mm512_store_si512(brood->mine + first, (__m512i)mine);
    _mm512_store_si512(brood->theirs + first, (__m512i)theirs);
    _mm512_store_si512(brood->moves + first, (__m512i)replies);
    _mm256_store_si256((__m256i *)(brood->ranks + first),
                       _mm512_maskz_cvtepi64_epi32(lanes_meeting(placed, placed), (__m512i)ranks));
}

KERNEL INLINE void make_brood(const struct board *board, uint64_t own, uint64_t other,
                              uint64_t moves, uint64_t odd, struct brood *brood) {
    for (uint32_t first = 0; moves != 0; first += 8) {
        make_eight(board, own, other, moves, odd, brood, first);
        moves = _pdep_u64(~(uint64_t)0xff, moves);
    }
}

KERNEL INLINE uint32_t take_best(struct brood *brood, uint32_t count) {
    int32_t best = 0;
    for (uint32_t child = 0; child < count; child++) {
        best = brood->ranks[child] > best ? brood->ranks[child] : best;
    }
    const uint32_t child = (uint32_t)best % MOST_MOVES;
    brood->ranks[child] = 0;
    return child;
}

#include "plugins/domains/othello/endgame.h"
#include "plugins/domains/othello/expand.h"

const struct kernel kernel_avx512 = {expand, solve_leaf};
#endif
