/* A puzzle's batches, keys, bounds and pruning against its plain rules. */
#include "core/commands/check/examine.h"

enum { PRUNED_SEARCHES = 200 };

struct bench {
    struct trial *trial;
    sh_nodes parents;
    sh_nodes children;
    uint32_t picked[CHECK_BATCH + SH_NODES_SLACK];
    uint64_t *keys;
    sh_cost *bounds;
};

static void examine_keys(struct bench *bench, uint32_t first) {
    const sh_problem *problem = bench->trial->problem;
    const uint32_t count = bench->parents.count;
    const size_t words = problem->puzzle->key_words;
    uint64_t *again = bench->keys + (CHECK_BATCH + SH_NODES_SLACK) * words;
    struct finding *exact = finding_on(bench->trial, "keys are exact", "state", true);
    memset(bench->keys, 0, count * words * sizeof *again);
    memset(again, 0xa5, count * words * sizeof *again);
    problem->puzzle->pack(problem, bench->parents.states, count, bench->keys);
    problem->puzzle->pack(problem, bench->parents.states, count, again);
    problem->puzzle->unpack(problem, bench->keys, count, bench->children.states);
    for (uint32_t i = 0; i < count; i++) {
        const bool whole =
            memcmp(bench->keys + i * words, again + i * words, words * sizeof *again) == 0;
        EXPECT(bench->trial, exact, first + i,
               whole &&
                   memcmp(sh_nodes_state(&bench->children, problem, i),
                          space_state(bench->trial->space, first + i), problem->state_size) == 0,
               "%s", whole ? "its key unpacks to another state" : "`pack` leaves bytes unwritten");
    }
}

/* The edge that a child in the batch stands for, or NULL if the rules give no such child. */
static const struct edge *edge_of(const struct bench *bench, uint32_t node, uint32_t child) {
    const struct space *space = bench->trial->space;
    const sh_nodes *children = &bench->children;
    const struct edge *edge = space_edge(space, node, children->moves[child]);
    const bool same = edge != NULL && children->g[child] == space->nodes[node].g + edge->cost &&
                      memcmp(sh_nodes_state(children, space->problem, child),
                             space_state(space, edge->to), space->problem->state_size) == 0;
    return same ? edge : NULL;
}

static void examine_batch(struct bench *bench, uint32_t first) {
    struct trial *trial = bench->trial;
    const struct space *space = trial->space;
    const sh_problem *problem = trial->problem;
    const sh_nodes *children = &bench->children;
    struct finding *equal = finding_on(trial, "batches equal single steps", "state", true);
    uint32_t count = 0;
    for (uint32_t i = bench->parents.count; i-- > 0;) {
        const struct node *node = &space->nodes[first + i];
        if (node->expanded && node->edge_count <= problem->most_children) {
            bench->picked[count++] = i;
        }
    }
    if (count == 0) {
        return;
    }
    problem->puzzle->expand(problem, &bench->parents, bench->picked, count, SH_PRUNE_NONE,
                            &bench->children);
    uint32_t child = 0;
    for (const uint32_t *parent = bench->picked; parent < bench->picked + count; parent++) {
        const uint32_t node = first + *parent;
        uint32_t made = 0;
        uint32_t right = 0;
        uint64_t unmatched = 0;
        for (; child < children->count && children->parents[child] == *parent; child++, made++) {
            right += edge_of(bench, node, child) != NULL;
            unmatched += sh_scramble(children->moves[child] + 1ULL);
        }
        for (uint32_t i = 0; i < space->nodes[node].edge_count; i++) {
            unmatched -= sh_scramble(space_edges(space, node)[i].move + 1ULL);
        }
        EXPECT(trial, equal, node, right == made && unmatched == 0,
               "the rules give %u children; `expand` gives %u, of which %u have the move, state "
               "and g of one of those",
               space->nodes[node].edge_count, made, right);
    }
}

static void examine_bounds(struct bench *bench, uint32_t first) {
    struct trial *trial = bench->trial;
    const sh_problem *problem = trial->problem;
    struct finding *sound = finding_on(trial, "bounds hold", "state", true);
    sh_bounds(problem, &bench->parents, bench->parents.h, bench->bounds);
    for (uint32_t i = 0; i < bench->parents.count; i++) {
        const sh_cost best = trial->space->nodes[first + i].value;
        EXPECT(trial, sound, first + i, bench->bounds[i] <= best,
               "with g = %d and h = 0 the bound is %d, but an answer from here costs %d",
               bench->parents.g[i], bench->bounds[i], best);
    }
}

struct visit {
    uint32_t node;
    uint32_t trail;
};

/* Whether some best line from a node survives the pruning. */
static bool best_line_survives(struct bench *bench, uint32_t root, sh_prune prune) {
    const struct space *space = bench->trial->space;
    const sh_problem *problem = space->problem;
    struct arena arena = {0};
    struct digest_map seen = {0};
    LIST(struct visit) stack = {0};
    LIST_ADD(&arena, stack) = (struct visit){root, 0};
    bool survives = false;
    while (stack.count > 0 && !survives) {
        const struct visit visit = stack.items[--stack.count];
        survives = space_stopping_value(space, visit.node) == space->nodes[visit.node].value ||
                   space->nodes[visit.node].edge_count > problem->most_children;
        if (survives) {
            break;
        }
        sh_nodes_set_root(&bench->parents, problem, space_state(space, visit.node));
        bench->parents.g[0] = space->nodes[visit.node].g;
        bench->parents.trails[0] = visit.trail;
        bench->picked[0] = 0;
        problem->puzzle->expand(problem, &bench->parents, bench->picked, 1, prune,
                                &bench->children);
        for (uint32_t child = 0; child < bench->children.count; child++) {
            const struct edge *edge = edge_of(bench, visit.node, child);
            const struct visit next = {edge != NULL ? edge->to : 0, bench->children.trails[child]};
            if (edge != NULL && space_is_best(space, visit.node, edge) &&
                map_add_new(&seen, digest_bytes(DIGEST_START, &next, sizeof next))) {
                LIST_ADD(&arena, stack) = next;
            }
        }
    }
    map_free(&seen);
    arena_free(&arena);
    return survives;
}

static void examine_pruning(struct bench *bench) {
    static const char *const names[] = {[SH_PRUNE_PARENT] = "SH_PRUNE_PARENT",
                                        [SH_PRUNE_FULL] = "SH_PRUNE_FULL",
                                        [SH_PRUNE_DOMINATED] = "SH_PRUNE_DOMINATED"};
    struct trial *trial = bench->trial;
    const struct space *space = trial->space;
    struct finding *sound = finding_on(trial, "pruning keeps a best answer", "run", true);
    for (uint32_t node = 0; node < space->count; node += sampling_step(space, PRUNED_SEARCHES)) {
        const struct node *facts = &space->nodes[node];
        for (sh_prune prune = SH_PRUNE_PARENT;
             prune <= SH_PRUNE_DOMINATED && facts->exact && facts->value < SH_INFINITE; prune++) {
            EXPECT(trial, sound, node, best_line_survives(bench, node, prune),
                   "the best answer costs %d, but under %s `expand` leads to none so cheap",
                   facts->value, names[prune]);
        }
    }
}

bool examine_puzzle_hooks(struct trial *trial) {
    const struct space *space = trial->space;
    const sh_problem *problem = trial->problem;
    const size_t room = CHECK_BATCH + SH_NODES_SLACK;
    struct bench bench = {
        .trial = trial,
        .keys = sh_allocate(trial->host, 2 * room * problem->puzzle->key_words, sizeof *bench.keys),
        .bounds = sh_allocate(trial->host, room, sizeof *bench.bounds)};
    if (bench.keys == NULL || bench.bounds == NULL ||
        !sh_nodes_init(&bench.parents, trial->host, problem, NULL, CHECK_BATCH) ||
        !sh_nodes_init(&bench.children, trial->host, problem, NULL,
                       CHECK_BATCH * (problem->most_children + 1)) ||
        !problem->puzzle->prepare_pruning(problem, trial->host)) {
        return false;
    }
    for (uint32_t first = 0; first < space->count; first += CHECK_BATCH) {
        batch_load(space, first, &bench.parents);
        examine_keys(&bench, first);
        examine_batch(&bench, first);
        if (space->by_cost) {
            examine_bounds(&bench, first);
        }
    }
    examine_pruning(&bench);
    return true;
}
