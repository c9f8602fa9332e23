/* Whoever takes the last counter wins, so a multiple of 4 loses. It has a fault of your choice, for
 * `check` to find.
 */
#include "tests/little/faulty_heap.h"

enum { LEAF = DECLARED + 1 };

static uint32_t side(const sh_problem *problem, const void *state) {
    (void)problem;
    return ((const struct heap *)state)->side;
}

static int32_t result(const sh_problem *problem, const void *state) {
    (void)problem;
    return counters_of(state) % 4 == 0 ? -1 : 1;
}

static uint32_t plies_left(const sh_problem *problem, const void *state) {
    return counters_of(state) / (has_fault(problem, DECLARED) ? 2U : 1U);
}

static uint32_t expand(const sh_problem *problem, const void *state, sh_children *children) {
    const sh_move most = has_fault(problem, PRUNING) ? 2 : 3;
    struct heap *heaps = (struct heap *)children->states;
    uint32_t count = 0;
    for (; count < most && heap_apply(problem, state, count + 1, &heaps[count], NULL) == 0;
         count++) {
        const uint8_t counters = heaps[count].counters;
        children->moves[count] = has_fault(problem, BATCHES) ? 1 : count + 1;
        children->keys[count] = has_fault(problem, KEYS) ? counters / 2U : counters;
        children->least[count] = has_fault(problem, BOUNDS) && counters == 12 ? 0 : -1;
        children->most[count] = 1;
        children->hints[count] = 0;
    }
    children->remaining = counters_of(state);
    return count;
}

static int32_t solve_leaf(const sh_problem *problem, const void *state, int32_t alpha, int32_t beta,
                          sh_leaf *leaf) {
    (void)leaf;
    const bool slips = has_fault(problem, LEAF) && beta - alpha == 1;
    return slips ? alpha : result(problem, state);
}

static bool prepare(sh_self *self, const sh_instance *instance, sh_problem *problem) {
    static const sh_game game = {.size = sizeof game,
                                 .side = side,
                                 .result = result,
                                 .plies_left = plies_left,
                                 .expand = expand,
                                 .key_words = 1,
                                 .solve_leaf = solve_leaf,
                                 .leaf_remaining = 6};
    heap_prepare(self, instance, problem);
    problem->game = &game;
    return true;
}

static const sh_option options[] = {
    {"fault", SH_OPTION_CHOICE, "none", 0, 0, HEAP_FAULTS "|leaf", "what is wrong"}, {0}};

static const sh_domain table = {
    .size = sizeof table, .read = heap_read, .prepare = prepare, .start = "21"};

SH_PLUGIN(.kind = SH_DOMAIN, .name = "faulty_game", .summary = "a faulty game",
          .families = SH_GAMES, .options = options, .table = &table);
