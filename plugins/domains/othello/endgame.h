/* The leaf solver: alpha-beta with a null window over the last few empty squares.
 *
 * Each function asks whether the value for `own`, who is to move, is above `alpha`. A result above
 * `alpha` is a lower bound, and any other an upper bound. The including file defines KERNEL and
 * the primitives.
 */
#ifndef OTHELLO_ENDGAME_H
#define OTHELLO_ENDGAME_H

#include "plugins/domains/othello/kernel.h"

#define NO_VALUE (-127)

struct endgame {
    const struct board *board;
    uint64_t expanded;
    uint64_t generated;
};

/* The exact value with one empty square. */
KERNEL INLINE int solve_one(const struct board *board, uint64_t own, uint32_t square) {
    const uint32_t counts = count_last_flips(board, own, square);
    const int won = (int)(counts & 0xff);
    const int lost = (int)(counts >> 8);
    const int without = 2 * othello_count(own) - board->shape.square_count;
    const int unplayed = without >= 0 ? without + 2 : without;
    const int passed = lost != 0 ? without - 2 * lost : unplayed;
    return won != 0 ? without + 2 + 2 * won : passed;
}

/* The exact value with two, or NO_VALUE if `own` cannot move. Trying both costs less than the
 * branch that would save one. */
KERNEL INLINE int try_two(struct endgame *endgame, uint64_t own, uint64_t other, uint32_t first,
                          uint32_t second) {
    const struct board *board = endgame->board;
    const uint64_t first_flips = find_flips(board, own, other, first);
    const uint64_t second_flips = find_flips(board, own, other, second);
    const int first_value = -solve_one(board, other ^ first_flips, second);
    const int second_value = -solve_one(board, other ^ second_flips, first);
    const int one = first_value - 256 * (first_flips == 0);
    const int two = second_value - 256 * (second_flips == 0);
    endgame->generated += (uint64_t)(first_flips != 0) + (second_flips != 0);
    return one > two ? one : two;
}

KERNEL INLINE int solve_two(struct endgame *endgame, uint64_t own, uint64_t other, uint64_t empty) {
    const uint32_t first = first_square(empty);
    const uint32_t second = first_square(empty & (empty - 1));
    endgame->expanded++;
    const int value = try_two(endgame, own, other, first, second);
    if (value > NO_VALUE) {
        return value;
    }
    const int reply = try_two(endgame, other, own, first, second);
    return reply > NO_VALUE ? -reply : board_result(&endgame->board->shape, own, other);
}

KERNEL static int solve_few(struct endgame *endgame, uint64_t own, uint64_t other, uint64_t moves,
                            uint64_t odd, int alpha) {
    const struct board *board = endgame->board;
    const uint64_t empty = board->shape.squares & ~(own | other);
    const int empties = othello_count(empty);
    endgame->expanded++;
    if (moves == 0) {
        const uint64_t replies = find_moves(board, other, own);
        return replies == 0 ? board_result(&board->shape, own, other)
                            : -solve_few(endgame, other, own, replies, odd, -alpha - 1);
    }
    int best = NO_VALUE;
    do {
        const uint32_t square = first_square((moves & odd) != 0 ? moves & odd : moves);
        const uint64_t placed = only_square(square);
        const uint64_t flips = find_flips(board, own, other, square);
        const uint64_t mine = other ^ flips;
        const uint64_t theirs = own ^ flips ^ placed;
        moves ^= placed;
        endgame->generated++;
        const int value = empties == 3
                              ? -solve_two(endgame, mine, theirs, empty ^ placed)
                              : -solve_few(endgame, mine, theirs, find_moves(board, mine, theirs),
                                           odd ^ board->crossings[square].quarter, -alpha - 1);
        best = value > best ? value : best;
    } while (best <= alpha && moves != 0);
    return best;
}

/* An upper bound from the other side's stable discs, worked out only if it could reach `alpha`. */
KERNEL INLINE int stable_ceiling(const struct board *board, uint64_t own, uint64_t other,
                                 int alpha) {
    const int squares = board->shape.square_count;
    if (squares - 2 * othello_count(other) > alpha - 12) {
        return squares;
    }
    return squares - 2 * othello_count(othello_stable(&board->shape, other, own));
}

KERNEL static int solve_many(struct endgame *endgame, uint64_t own, uint64_t other, uint64_t moves,
                             int alpha) {
    const struct board *board = endgame->board;
    const uint64_t empty = board->shape.squares & ~(own | other);
    const int empties = othello_count(empty);
    const uint64_t odd = odd_quarters(board, empty);
    if (empties <= 5) {
        return solve_few(endgame, own, other, moves, odd, alpha);
    }
    const int ceiling = stable_ceiling(board, own, other, alpha);
    if (ceiling <= alpha) {
        return ceiling;
    }
    endgame->expanded++;
    if (moves == 0) {
        const uint64_t replies = find_moves(board, other, own);
        return replies == 0 ? board_result(&board->shape, own, other)
                            : -solve_many(endgame, other, own, replies, -alpha - 1);
    }
    struct brood brood;
    make_brood(board, own, other, moves, odd, &brood);
    const uint32_t count = (uint32_t)othello_count(moves);
    endgame->generated += count;
    int best = NO_VALUE;
    for (uint32_t taken = 0; taken < count && best <= alpha; taken++) {
        const uint32_t child = take_best(&brood, count);
        const int value = -solve_many(endgame, brood.mine[child], brood.theirs[child],
                                      brood.moves[child], -alpha - 1);
        best = value > best ? value : best;
    }
    return best;
}

/* A wide window is narrowed by null windows, each at the bound that the last one gave. */
KERNEL static int32_t solve_leaf(const sh_problem *problem, const void *position, int32_t alpha,
                                 int32_t beta, sh_leaf *leaf) {
    const othello_state *state = position;
    struct endgame endgame = {problem->data, 0, 0};
    const othello_board *shape = &endgame.board->shape;
    const uint64_t empty = othello_empty(shape, state);
    int value = 0;
    if (empty == 0) {
        value = board_result(shape, state->mine, state->theirs);
    } else if (othello_count(empty) == 1) {
        value = solve_one(endgame.board, state->mine, first_square(empty));
    } else if (othello_count(empty) == 2) {
        value = solve_two(&endgame, state->mine, state->theirs, empty);
    } else {
        for (int test = alpha + (beta - alpha - 1) / 2; alpha < beta;) {
            value = solve_many(&endgame, state->mine, state->theirs, state->moves, test);
            if (value > test) {
                alpha = test = value;
            } else {
                beta = value;
                test = value - 1;
            }
        }
    }
    leaf->expanded += endgame.expanded;
    leaf->generated += endgame.generated;
    return value;
}

#endif
