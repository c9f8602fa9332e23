/* Makes a position's children one at a time. The including file defines KERNEL, `find_flips` and
 * `find_moves`. */
#ifndef OTHELLO_BROOD_H
#define OTHELLO_BROOD_H

#include "plugins/domains/othello/kernel.h"

/* Fills the brood with a child for each of `moves`. */
KERNEL INLINE void make_brood(const struct board *board, uint64_t own, uint64_t other,
                              uint64_t moves, uint64_t odd, struct brood *brood) {
    const uint64_t corners = board->shape.corners;
    for (int child = 0; moves != 0; moves &= moves - 1, child++) {
        const uint64_t placed = moves & -moves;
        const uint64_t flips = find_flips(board, own, other, first_square(moves));
        const uint64_t mine = other ^ flips;
        const uint64_t theirs = own ^ flips ^ placed;
        const uint64_t replies = find_moves(board, mine, theirs);
        const uint64_t openings = othello_around(theirs) & board->shape.squares & ~(mine | theirs);
        const int promise = PROMISE_BASE + PER_REPLY * othello_count(replies) +
                            PER_CORNER_REPLY * othello_count(replies & corners) +
                            PER_OPENING * othello_count(openings) +
                            FOR_CORNER * ((placed & corners) != 0) +
                            FOR_BESIDE_CORNER * ((placed & board->beside_corners) != 0) +
                            FOR_INSIDE_CORNER * ((placed & board->inside_corners) != 0) +
                            FOR_ODD_QUARTER * ((placed & odd) != 0);
        brood->mine[child] = mine;
        brood->theirs[child] = theirs;
        brood->moves[child] = replies;
        brood->ranks[child] = MOST_MOVES * promise + child;
    }
}

/* The index of the most promising child not yet taken. */
KERNEL INLINE uint32_t take_best(struct brood *brood, uint32_t count) {
    int32_t best = 0;
    for (uint32_t child = 0; child < count; child++) {
        best = brood->ranks[child] > best ? brood->ranks[child] : best;
    }
    const uint32_t child = (uint32_t)best % MOST_MOVES;
    brood->ranks[child] = 0;
    return child;
}

#endif
