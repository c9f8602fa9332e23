/* Plays any legal move, each as likely as the next. The shortest player there is. */
#include <solverhost/strategy.h>

static sh_result search(sh_self *self, const sh_search *search) {
    sh_host *host = self->host;
    const sh_problem *problem = search->problem;
    sh_move *moves = sh_allocate(host, problem->most_children, sizeof *moves);
    if (moves == NULL) {
        return SH_FAILED;
    }
    const uint32_t count = problem->rules->moves(problem, search->state, moves);
    sh_random random = {search->seed};
    host->count(host, 1, count);
    host->choose(
        host, &(sh_choice){.line = moves + sh_random_below(&random, count), .length = count > 0});
    return SH_UNPROVED;
}

static const sh_strategy table = {.size = sizeof table, .search = search};

SH_PLUGIN(.kind = SH_STRATEGY, .name = "random", .summary = "Plays a random legal move",
          .example = "solverhost play GAME human random", .families = SH_GAMES, .table = &table);
