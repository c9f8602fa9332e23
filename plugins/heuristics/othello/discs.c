/* The greedy player's view: whoever has more discs now is ahead. */
#include <solverhost/domains/othello.h>

static int evaluate(const othello_board *board, const othello_state *state) {
    (void)board;
    return othello_count(state->mine) - othello_count(state->theirs);
}

OTHELLO_HEURISTIC(evaluate, "discs", "the difference in discs");
