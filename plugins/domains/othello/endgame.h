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
    if (won != 0) {
        return without + 2 + 2 * won;
    }
    return without - 2 * lost + 2 * ((lost == 0) & (without >= 0));
}

/* The better of the two moves left, or NO_VALUE if `own` has neither. */
KERNEL INLINE int try_two(struct endgame *endgame, uint64_t own, uint64_t other, uint32_t first,
                          uint32_t second, int alpha) {
    const struct board *board = endgame->board;
    int best = NO_VALUE;
    uint64_t flips = find_flips(board, own, other, first);
    if (flips != 0) {
        endgame->generated++;
        best = -solve_one(board, other ^ flips, second);
        if (best > alpha) {
            return best;
        }
    }
    flips = find_flips(board, own, other, second);
    if (flips != 0) {
        endgame->generated++;
        const int value = -solve_one(board, other ^ flips, first);
        best = value > best ? value : best;
    }
    return best;
}

KERNEL __attribute__((noinline)) static int pass_at_two(struct endgame *endgame, uint64_t own,
                                                        uint64_t other, uint32_t first,
                                                        uint32_t second, int alpha) {
    const int reply = try_two(endgame, other, own, first, second, -alpha - 1);
    return reply > NO_VALUE ? -reply : board_result(&endgame->board->shape, own, other);
}

KERNEL INLINE int solve_two(struct endgame *endgame, uint64_t own, uint64_t other, uint64_t empty,
                            int alpha) {
    const uint32_t first = first_square(empty);
    const uint32_t second = first_square(empty & (empty - 1));
    endgame->expanded++;
    const int value = try_two(endgame, own, other, first, second, alpha);
    return value > NO_VALUE ? value : pass_at_two(endgame, own, other, first, second, alpha);
}

typedef int few_solver(struct endgame *endgame, uint64_t own, uint64_t other, uint64_t odd,
                       int alpha);

/* With few empty squares it is quicker to try each than to list the moves and rank them. Those in
 * `odd` quarters go first. `same` solves as many empties, and `fewer` one less. */
KERNEL INLINE int solve_few(struct endgame *endgame, uint64_t own, uint64_t other, uint64_t odd,
                            int alpha, few_solver *same, few_solver *fewer) {
    const struct board *board = endgame->board;
    const uint64_t empty = board->shape.squares & ~(own | other);
    endgame->expanded++;
    int best = NO_VALUE;
    for (uint64_t untried = empty & othello_around(other); untried != 0;) {
        const uint32_t square = first_square(untried & (odd | -(uint64_t)((untried & odd) == 0)));
        const uint64_t placed = only_square(square);
        const uint64_t flips = find_flips(board, own, other, square);
        untried ^= placed;
        if (flips == 0) {
            continue;
        }
        endgame->generated++;
        const int value = fewer == NULL
                              ? -solve_two(endgame, other ^ flips, own ^ flips ^ placed,
                                           empty ^ placed, -alpha - 1)
                              : -fewer(endgame, other ^ flips, own ^ flips ^ placed,
                                       odd ^ board->crossings[square].quarter, -alpha - 1);
        if (value > alpha) {
            return value;
        }
        best = value > best ? value : best;
    }
    if (best != NO_VALUE) {
        return best;
    }
    return find_moves(board, other, own) == 0 ? board_result(&board->shape, own, other)
                                              : -same(endgame, other, own, odd, -alpha - 1);
}

/* A copy for each number of empties, whose branches the processor can then tell apart. */
#define FEW_SOLVER(name, fewer)                                                                    \
    KERNEL static int name(struct endgame *endgame, uint64_t own, uint64_t other, uint64_t odd,    \
                           int alpha) {                                                            \
        return solve_few(endgame, own, other, odd, alpha, name, fewer);                            \
    }
FEW_SOLVER(solve_three, NULL)
FEW_SOLVER(solve_four, solve_three)
FEW_SOLVER(solve_five, solve_four)

/* An upper bound from the other side's stable discs, worked out only if it could reach `alpha`. */
KERNEL INLINE int stable_ceiling(const struct board *board, uint64_t own, uint64_t other,
                                 int alpha) {
    const int squares = board->shape.square_count;
    if (squares - 2 * othello_count(other) > alpha - 4) {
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
    if (empties == 2) {
        return solve_two(endgame, own, other, empty, alpha);
    }
    if (empties <= 5) {
        return (empties == 5   ? solve_five
                : empties == 4 ? solve_four
                               : solve_three)(endgame, own, other, odd, alpha);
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
