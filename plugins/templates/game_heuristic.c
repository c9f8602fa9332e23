/* A heuristic for a game: a score for the side to move. The higher, the better for that side. */
#include <solverhost/heuristic.h>

enum { MOST_MOVES = 1024 };

/* This uses only what every game has. To look inside the state, declare the domain's own type here,
 * or include it from a header, and cast `state` to it. */
static int evaluate(const sh_problem *problem, const void *state) {
    sh_move moves[MOST_MOVES];
    if (problem->most_children > MOST_MOVES) {
        return 0;
    }
    return (int)problem->rules->moves(problem, state, moves);
}

/* In place of NULL, name the domain once the code depends on it. */
SH_GAME_HEURISTIC(evaluate, NULL, 0, "NAME", "how many moves there are to choose from");
