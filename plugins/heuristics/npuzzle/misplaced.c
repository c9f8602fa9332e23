/* The number of tiles that are not at home. */
#include <solverhost/domains/npuzzle.h>

static int estimate(const npuzzle *puzzle, const uint8_t *tiles) {
    uint8_t count = 0; /* a byte, and a loop left whole, let the compiler use vectors */
#pragma GCC unroll 1
    for (int cell = 0; cell < puzzle->cells; cell++) {
        count += (uint8_t)((tiles[cell] != NPUZZLE_BLANK) & (tiles[cell] != puzzle->goal[cell]));
    }
    return count;
}

NPUZZLE_HEURISTIC(estimate, "misplaced", SH_ADMISSIBLE | SH_CONSISTENT,
                  "the number of tiles that are not at home");
