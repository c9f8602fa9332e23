/* A player for any game. This one is negamax with alpha-beta pruning, to a fixed depth. */
#include <solverhost/strategy.h>

/* Above every heuristic's score. */
enum { WIN = 2 * SH_MOST_SCORE };

struct walk {
    const sh_problem *problem;
    const sh_estimator *estimator;
    sh_meter meter;  /* counts the work, and says when to stop */
    uint8_t *states; /* room for one state at each depth */
    sh_move *moves;  /* and for its moves */
};

/* The score for the side to move. It stores the move that gets it in `best`. */
static int32_t negamax(struct walk *walk, const void *state, uint32_t depth, int32_t alpha,
                       int32_t beta, sh_move *best) {
    const sh_problem *problem = walk->problem;
    if (problem->rules->finished(problem, state)) {
        const int32_t result = problem->game->result(problem, state);
        return result + (result > 0 ? WIN : 0) - (result < 0 ? WIN : 0);
    }
    if (depth == 0) {
        return walk->estimator->evaluate(walk->estimator, state);
    }
    sh_move *moves = walk->moves + (size_t)(depth - 1) * problem->most_children;
    uint8_t *next = walk->states + (size_t)(depth - 1) * problem->state_size;
    const uint32_t count = problem->rules->moves(problem, state, moves);
    *best = moves[0];
    if (sh_meter_take(&walk->meter, 1) == 0) {
        return beta; /* which keeps the move that led here from being chosen */
    }
    for (uint32_t i = 0; i < count && alpha < beta; i++) {
        sh_move reply = 0;
        problem->rules->apply(problem, state, moves[i], next, NULL);
        walk->meter.generated++;
        const int32_t score = -negamax(walk, next, depth - 1, -beta, -alpha, &reply);
        if (score > alpha) {
            alpha = score;
            *best = moves[i];
        }
    }
    return alpha;
}

static sh_result search(sh_self *self, const sh_search *task) {
    sh_host *host = self->host;
    const sh_problem *problem = task->problem;
    const uint32_t depth = (uint32_t)self->options[0].integer;
    /* Memory comes from the host, which takes it back when the search returns. */
    struct walk walk = {
        problem, task->estimator, sh_meter_start(host),
        (uint8_t *)sh_allocate(host, depth, problem->state_size),
        (sh_move *)sh_allocate(host, depth, problem->most_children * sizeof(sh_move))};
    if (walk.states == NULL || walk.moves == NULL) {
        return SH_FAILED;
    }
    sh_move move = 0;
    const int32_t score = negamax(&walk, task->state, depth, -2 * WIN, 2 * WIN, &move);
    const uint32_t length = problem->rules->finished(problem, task->state) ? 0 : 1;
    const sh_choice choice = {&move, length, depth, score,
                              sh_stopped(host) ? 0U : (uint32_t)SH_CHOICE_VALUED};
    host->choose(host, &choice);
    sh_meter_flush(&walk.meter);
    return SH_UNPROVED;
}

/* Each option has a name, type, default, least, most, words and help. A NULL name ends them. */
static const sh_option options[] = {
    {"depth", SH_OPTION_INTEGER, "4", 1, 64, NULL, "how many plies to look ahead"},
    {NULL, SH_OPTION_FLAG, NULL, 0, 0, NULL, NULL}};

static const sh_strategy table = {.size = sizeof table, .search = search};

SH_PLUGIN(.kind = SH_STRATEGY, .name = "NAME", .summary = "alpha-beta search to a fixed depth",
          .families = SH_GAMES, .claims = SH_INFORMED, .options = options, .table = &table);
