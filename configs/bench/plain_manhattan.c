/* The Manhattan distance in the one-function form, to measure what that form costs. */
#include <solverhost/domains/npuzzle.h>

static int estimate(const npuzzle *puzzle, const uint8_t *tiles) {
    int moves = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        moves += npuzzle_distance(puzzle, tiles[cell], cell);
    }
    return moves;
}

NPUZZLE_HEURISTIC(estimate, "plain_manhattan", SH_ADMISSIBLE, "each tile's distance from home");
