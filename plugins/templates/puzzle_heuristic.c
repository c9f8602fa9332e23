/* A heuristic for a puzzle: a guess at the cost from a state to the nearest goal. */
#include <solverhost/heuristic.h>

/* This uses only what every puzzle has. To look inside the state, declare the domain's own type
 * here, or include it from a header, and cast `state` to it. */
static int estimate(const sh_problem *problem, const void *state) {
    if (problem->rules->finished(problem, state)) {
        return 0;
    }
    return (problem->traits & SH_UNIT_COSTS) != 0 ? 1 : 0;
}

/* In place of NULL, name the domain once the code depends on it. Claim only what holds;
 * `solverhost check` tests it. Write 0 to claim nothing. */
SH_PUZZLE_HEURISTIC(estimate, NULL, 0, "NAME", SH_ADMISSIBLE | SH_CONSISTENT,
                    "one move, unless the state is a goal");
