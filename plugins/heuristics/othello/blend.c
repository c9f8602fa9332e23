/* The usual advice to Othello players, as a weighted sum: take corners, keep away from open ones,
 * gather discs that cannot be flipped, keep your options, and count discs only near the end. */
#include <solverhost/domains/othello.h>

enum {
    CORNER = 40,
    INSIDE_OPEN_CORNER = -25, /* diagonally next to an empty corner */
    BESIDE_OPEN_CORNER = -8,  /* next to it along an edge */
    STABLE_DISC = 12,
    MOVE = 8,
    CORNER_MOVE = 15,
    FRONTIER_DISC = -3, /* next to an empty square, so it gives the other side moves */
    LATE_DISC = 6,
    LATE_EMPTIES = 3
};

/* What the owner of `own` has going for it. */
static int merit(const othello_board *board, uint64_t own, uint64_t other) {
    const uint64_t empty = board->squares & ~(own | other);
    const uint64_t rim = board->sides | board->ends;
    const uint64_t exposed = own & othello_around(empty & board->corners);
    const uint64_t moves = othello_moves(board, own, other);

    int score = CORNER * othello_count(own & board->corners);
    score += INSIDE_OPEN_CORNER * othello_count(exposed & ~rim);
    score += BESIDE_OPEN_CORNER * othello_count(exposed & rim);
    score += STABLE_DISC * othello_count(othello_stable(board, own, other));
    score += MOVE * othello_count(moves);
    score += CORNER_MOVE * othello_count(moves & board->corners);
    score += FRONTIER_DISC * othello_count(own & othello_around(empty));
    if (othello_count(empty) <= LATE_EMPTIES) {
        score += LATE_DISC * othello_count(own);
    }
    return score;
}

static int evaluate(const othello_board *board, const othello_state *state) {
    return merit(board, state->mine, state->theirs) - merit(board, state->theirs, state->mine);
}

OTHELLO_HEURISTIC(evaluate, "blend", "a plain mix of corners, stable discs, mobility and frontier");
