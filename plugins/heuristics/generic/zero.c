/* The heuristic that knows nothing: 0 for every state of any puzzle or game. */
#include <solverhost/heuristic.h>

static void estimate(const sh_estimator *estimator, const sh_nodes *parents, sh_nodes *nodes) {
    (void)estimator;
    (void)parents;
    memset(nodes->h, 0, nodes->count * sizeof *nodes->h);
}

static int32_t evaluate(const sh_estimator *estimator, const void *state) {
    (void)estimator;
    (void)state;
    return 0;
}

static bool prepare(sh_self *self, const sh_problem *problem, sh_estimator *estimator) {
    (void)self;
    (void)problem;
    estimator->estimate = estimate;
    estimator->evaluate = evaluate;
    return true;
}

static const sh_heuristic table = {sizeof table, prepare};

SH_PLUGIN(.kind = SH_HEURISTIC, .name = "zero", .summary = "0 for every state: no guidance at all",
          .details = "The baseline for other heuristics. With it, astar is uniform-cost search. In "
                     "a game, every unfinished position counts as level.",
          .example = "solverhost solve DOMAIN FILE --strategy astar --heuristic zero",
          .families = SH_PUZZLES | SH_GAMES, .claims = SH_ADMISSIBLE | SH_CONSISTENT,
          .table = &table);
