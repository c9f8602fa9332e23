/* Threats, on top of open windows. A threat is an empty cell that would complete a line.
 *
 * Nobody wants to play just under a threat, so the other columns fill up first. Whose turn it is
 * then follows from the number of cells alone, and so each row belongs to one side: on the usual
 * board, the odd rows to the first player and the even ones to the second. A threat on its owner's
 * row wins that waiting game.
 */
#include "open_windows.h"

/* In windows that lack one disc. */
enum { ANY_THREAT = 1, TIMELY_THREAT = 4, STACKED_THREATS = 8 };
enum { DECIDED = SH_MOST_SCORE / 2 };

/* What one side's threats in a column come to. */
static int column_worth(uint32_t threats, uint32_t others, uint32_t own_rows) {
    /* A threat is never reached if it lies right above one of the other side's. */
    threats &= ~(others << 1);
    const uint32_t lowest = threats & -threats;
    const uint32_t timely = threats & own_rows;
    const uint32_t others_timely = others & ~own_rows;
    const bool comes_first = timely != 0 && (others_timely & ((timely & -timely) - 1)) == 0;
    return (threats != 0 ? ANY_THREAT : 0) + (comes_first ? TIMELY_THREAT : 0) +
           ((threats & lowest << 1) != 0 ? STACKED_THREATS : 0);
}

static int evaluate(const sh_problem *problem, const void *state) {
    const int rows = connects_rows(problem);
    const int cols = connects_cols(problem);
    int my_worth = 0;
    int their_playable = 0;
    uint32_t my_rows = 0;
    for (int col = 0; col < cols; col++) {
        const uint32_t mine = connects_column(problem, state, CONNECTS_MY_THREATS, col);
        const uint32_t theirs = connects_column(problem, state, CONNECTS_THEIR_THREATS, col);
        if ((mine | theirs) == 0) {
            continue;
        }
        if (my_rows == 0) {
            /* With the other columns full, row r takes disc number rows * (cols - 1) + r. */
            const bool even = (rows * (cols - 1) + connects_plies(problem, state)) % 2 == 0;
            my_rows = even ? 0x55555555 : 0xaaaaaaaa;
        }
        const uint32_t playable = 1U << connects_height(problem, state, col);
        if ((mine & playable) != 0) {
            return DECIDED;
        }
        if ((theirs & playable) != 0) {
            their_playable += (theirs & playable << 1) != 0 ? 2 : 1;
        }
        /* A playable threat is simply blocked. */
        my_worth += column_worth(mine, theirs & ~playable, my_rows) -
                    column_worth(theirs & ~playable, mine, ~my_rows);
    }
    if (their_playable > 1) {
        return -DECIDED;
    }
    const int nearly_full = (connects_length(problem) - 1) * (connects_length(problem) - 1);
    return open_windows(problem, state) + nearly_full * my_worth;
}

CONNECTS_HEURISTIC(evaluate, "threats",
                   "playable, stacked, and odd or even threats, on top of open lines");
