/* Open pairs: a position with more ways to go on is more likely to clear, and to clear well.
 *
 * It counts on an average weight for every remaining pair, and takes off the share of the pairs
 * that are not open. That may be too low, so it guides a search but proves nothing.
 */
#include <solverhost/domains/shisen.h>

static int estimate(const shisen_board *board, const void *state) {
    const int pairs = shisen_pairs_left(board, state);
    const int open = (int)shisen_open_pairs(board, state, NULL, 0);
    if (open == 0) {
        return 0;
    }
    const int closed = open < pairs ? pairs - open : 0;
    return shisen_points_in_order(board, state) - 2 * closed;
}

SHISEN_HEURISTIC(estimate, "mobility", 0, "favours positions with many open pairs");
