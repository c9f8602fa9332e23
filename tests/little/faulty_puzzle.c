/* Emptying a heap in the fewest moves, with a fault of your choice for `check` to find. */
#include "tests/little/faulty_heap.h"

static void expand(const sh_problem *problem, const sh_nodes *parents, const uint32_t *picked,
                   uint32_t count, sh_prune prune, sh_nodes *children) {
    const sh_move most = has_fault(problem, PRUNING) && prune == SH_PRUNE_FULL ? 2 : 3;
    uint32_t made = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t source = has_fault(problem, BATCHES) && i == 5 ? picked[0] : picked[i];
        for (sh_move move = 1; move <= most; move++) {
            const sh_cost cost = heap_apply(problem, sh_nodes_state(parents, problem, source), move,
                                            sh_nodes_state(children, problem, made), NULL);
            children->moves[made] = move;
            children->parents[made] = picked[i];
            children->g[made] = parents->g[source] + cost;
            children->trails[made] = 0;
            made += cost >= 0;
        }
    }
    children->count = made;
}

static void pack(const sh_problem *problem, const uint8_t *states, uint32_t count, uint64_t *keys) {
    for (size_t i = 0; i < count; i++) {
        keys[i] =
            counters_of(states + i * sizeof(struct heap)) % (has_fault(problem, KEYS) ? 16U : 256U);
    }
}

static void unpack(const sh_problem *problem, const uint64_t *keys, uint32_t count,
                   uint8_t *states) {
    (void)problem;
    for (uint32_t i = 0; i < count; i++) {
        ((struct heap *)states)[i] = (struct heap){.counters = (uint8_t)keys[i]};
    }
}

static void bound(const sh_problem *problem, const sh_nodes *nodes, const sh_cost *h,
                  sh_cost *bounds) {
    const int each_move = has_fault(problem, BOUNDS) ? 2 : 3;
    for (uint32_t i = 0; i < nodes->count; i++) {
        const sh_cost least = counters_of(sh_nodes_state(nodes, problem, i)) / each_move;
        bounds[i] = h[i] < SH_INFINITE ? nodes->g[i] + (h[i] > least ? h[i] : least) : SH_INFINITE;
    }
}

static bool prepare(sh_self *self, const sh_instance *instance, sh_problem *problem) {
    static const sh_puzzle puzzle = {.size = sizeof puzzle,
                                     .key_words = 1,
                                     .expand = expand,
                                     .pack = pack,
                                     .unpack = unpack,
                                     .bound = bound};
    heap_prepare(self, instance, problem);
    problem->traits = SH_UNIT_COSTS | SH_ACYCLIC;
    problem->puzzle = &puzzle;
    return true;
}

static const sh_option options[] = {
    {"fault", SH_OPTION_CHOICE, "none", 0, 0, HEAP_FAULTS, "what is wrong"}, {0}};

static const sh_domain table = {
    .size = sizeof table, .read = heap_read, .prepare = prepare, .start = "30"};

SH_PLUGIN(.kind = SH_DOMAIN, .name = "faulty_puzzle", .summary = "a faulty puzzle",
          .families = SH_PUZZLES, .options = options, .table = &table);
