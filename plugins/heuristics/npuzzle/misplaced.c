/* The number of tiles that are not at home. */
#include <solverhost/domains/npuzzle.h>

static int estimate(const npuzzle *puzzle, const uint8_t *tiles) {
    int count = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        count += (tiles[cell] != NPUZZLE_BLANK) & (tiles[cell] != puzzle->goal[cell]);
    }
    return count;
}

NPUZZLE_HEURISTIC(estimate, "misplaced", SH_ADMISSIBLE | SH_CONSISTENT,
                  "the number of tiles that are not at home");
