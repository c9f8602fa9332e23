/* A side with few moves must soon play a bad one. */
#include <solverhost/domains/othello.h>

static int evaluate(const othello_board *board, const othello_state *state) {
    const uint64_t replies = othello_moves(board, state->theirs, state->mine);
    return othello_count(state->moves) - othello_count(replies);
}

OTHELLO_HEURISTIC(evaluate, "mobility", "the difference in legal moves");
