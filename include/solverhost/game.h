/* Two-player games as strategies see them. The sides take turns, and a pass is a move. */
#ifndef SOLVERHOST_GAME_H
#define SOLVERHOST_GAME_H

#include <solverhost/domain.h>

/* Values are for the side to move: above 0 it wins, and the other side's value is the negative. */
struct sh_game {
    uint32_t size;
    int32_t most_value; /* values lie between this and its negative; by default 1 */
    int32_t value_step; /* and are multiples of this; by default 1 */
    const char *side_names[2];

    /* Required. 0 for the side that starts the game, else 1. */
    uint32_t (*side)(const sh_problem *problem, const void *state);
    /* Required. The value of a finished game. */
    int32_t (*result)(const sh_problem *problem, const void *state);
    /* Required. No game from here lasts longer. */
    uint32_t (*plies_left)(const sh_problem *problem, const void *state);

    /* What an exact value means for the side to move: "wins in 2 moves". By default "wins",
     * "draws" or "loses". */
    void (*write_value)(const sh_problem *problem, const void *state, int32_t value, sh_text *text);
    /* A finished game's tally, such as "20 to 16", the winner's figure first. By default nothing.
     */
    void (*write_result)(const sh_problem *problem, const void *state, sh_text *text);
};

#endif
