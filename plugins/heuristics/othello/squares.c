/* Each square has a fixed worth to whoever holds it. */
#include <solverhost/domains/othello.h>

/* The top left quarter of 8x8, of which a smaller board uses the corner. A corner is never lost,
 * and a disc next to it tends to give it away. */
static const int worth[4][4] = {
    {50, -8, 6, 4},
    {-8, -18, -2, -2},
    {6, -2, 1, 0},
    {4, -2, 0, 0},
};

static int distance_from_rim(const othello_board *board, int row_or_column) {
    const int mirrored = board->size - 1 - row_or_column;
    return row_or_column < mirrored ? row_or_column : mirrored;
}

static int evaluate(const othello_board *board, const othello_state *state) {
    int score = 0;
    for (int row = 0; row < board->size; row++) {
        for (int column = 0; column < board->size; column++) {
            score += othello_at(state, row, column) *
                     worth[distance_from_rim(board, row)][distance_from_rim(board, column)];
        }
    }
    return score;
}

OTHELLO_HEURISTIC(evaluate, "squares", "a fixed weight for each square, highest in the corners");
