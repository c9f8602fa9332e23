/* A position's children for a search, with their keys, bounds and hints. The including file defines
 * KERNEL and the primitives. */
#ifndef OTHELLO_EXPAND_H
#define OTHELLO_EXPAND_H

#include "plugins/domains/othello/endgame.h"

/* Mirror images of a position all but never meet once it has more discs than this. */
#define MOST_DISCS_FOLDED 12

KERNEL static uint32_t expand(const sh_problem *problem, const void *position,
                              sh_children *children) {
    const struct board *board = problem->data;
    const othello_board *shape = &board->shape;
    const othello_state *state = position;
    const uint64_t empty = othello_empty(shape, state);
    uint64_t moves = state->moves;
    uint32_t count = (uint32_t)othello_count(moves);

    struct brood brood;
    children->remaining = (uint32_t)othello_count(empty) - (moves != 0);
    if (moves != 0) {
        make_brood(board, state->mine, state->theirs, moves, odd_quarters(board, empty), &brood);
    } else {
        brood.mine[0] = state->theirs;
        brood.theirs[0] = state->mine;
        brood.moves[0] = find_moves(board, state->theirs, state->mine);
        brood.ranks[0] = MOST_MOVES * PROMISE_BASE;
        count = brood.moves[0] != 0;
    }

    /* Discs that are stable here stay so in every child. */
    const int floor = -stable_ceiling(board, state->mine, state->theirs, children->alpha);
    othello_state *states = (othello_state *)(void *)children->states;
    for (uint32_t child = 0; child < count; child++, moves &= moves - 1) {
        states[child] = (othello_state){brood.mine[child], brood.theirs[child], brood.moves[child],
                                        state->side ^ 1};
        children->moves[child] = moves != 0 ? first_square(moves) : OTHELLO_PASS;
        children->keys[2 * child] = brood.mine[child];
        children->keys[2 * child + 1] = brood.theirs[child];
        children->least[child] = floor;
        children->most[child] = shape->square_count;
        children->hints[child] = brood.ranks[child] / MOST_MOVES - PROMISE_BASE;
    }
    if (shape->square_count - (int)children->remaining <= MOST_DISCS_FOLDED) {
        for (uint32_t child = 0; child < count; child++) {
            board_fold(shape, &states[child], &children->keys[2 * child]);
        }
    }
    return count;
}

#endif
