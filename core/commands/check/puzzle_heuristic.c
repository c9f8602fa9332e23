/* A puzzle's heuristic against the true costs. */
#include "core/commands/check/examine.h"

#include <inttypes.h>

enum { WALK_STEPS = 200 };

struct bench {
    struct trial *trial;
    const sh_estimator *estimator;
    sh_nodes batches[2];
    uint32_t picked[CHECK_BATCH + SH_NODES_SLACK];
    sh_cost *h; /* of each node, from scratch */
    sh_cost *bounds;
};

static struct finding *claim(const struct bench *bench, const char *property, const char *unit,
                             uint32_t flags) {
    return finding_on(bench->trial, property, unit, (bench->estimator->claims & flags) != 0);
}

static int64_t value_so_far(const struct trial *trial, uint32_t node) {
    const sh_cost g = trial->space->nodes[node].g;
    sh_shown shown = {g, 0, g};
    trial->problem->puzzle->show(trial->problem, space_state(trial->space, node), &shown);
    return shown.g;
}

static void examine_bound(struct bench *bench, uint32_t node, sh_cost bound) {
    struct trial *trial = bench->trial;
    const sh_problem *problem = trial->problem;
    const struct node *facts = &trial->space->nodes[node];
    struct finding *admissible = claim(bench, "admissible", "state", SH_ADMISSIBLE);
    const char *truth = facts->exact ? "" : " or better";
    int64_t guess = bound;
    int64_t value = facts->value;
    if (facts->value == SH_INFINITE) {
        admissible->tests += facts->exact;
        return;
    }
    if (bound == SH_INFINITE) {
        EXPECT(trial, admissible, node, false,
               "h marks a dead end, but there is an answer of %u move%s", facts->steps,
               plural(facts->steps));
        return;
    }
    if (trial->space->by_cost) {
        guess = problem->puzzle->value(problem, bound);
        value = problem->puzzle->value(problem, facts->value);
        EXPECT(trial, admissible, node, bound <= facts->value,
               "h allows a final value of %" PRId64 " at best, but %" PRId64
               "%s can be reached, with %" PRId64 " so far",
               guess, value, truth, value_so_far(trial, node));
    } else {
        EXPECT(trial, admissible, node, bound <= facts->value, "h is %d, but the true cost is %d%s",
               bound, facts->value, truth);
    }
    if (facts->exact) {
        trial->findings->measure.sum += (double)guess;
        trial->findings->measure.other_sum += (double)value;
        trial->findings->measure.count++;
    }
}

static void examine_fresh(struct bench *bench, uint32_t first) {
    struct trial *trial = bench->trial;
    const struct space *space = trial->space;
    sh_nodes *batch = &bench->batches[0];
    batch_load(space, first, batch);
    bench->estimator->estimate(bench->estimator, NULL, batch);
    struct finding *in_range = finding_on(trial, "in range", "state", true);
    for (uint32_t i = 0; i < batch->count; i++) {
        const sh_cost h = batch->h[i];
        EXPECT(trial, in_range, first + i, h >= 0 && h <= SH_INFINITE,
               "h is %d; it must be from 0 to SH_INFINITE", h);
        bench->h[first + i] = h;
        batch->h[i] = h < 0 ? 0 : h < SH_INFINITE ? h : SH_INFINITE;
    }
    sh_bounds(trial->problem, batch, batch->h, bench->bounds);
    for (uint32_t i = 0; i < batch->count; i++) {
        examine_bound(bench, first + i, bench->bounds[i]);
    }
}

static void examine_edges(struct bench *bench) {
    struct trial *trial = bench->trial;
    const struct space *space = trial->space;
    const sh_cost *h = bench->h;
    struct finding *consistent = claim(bench, "consistent", "move", SH_CONSISTENT);
    struct finding *zero = claim(bench, "zero at the goal", "goal", SH_ZERO_AT_GOALS);
    for (uint32_t node = 0; node < space->count; node++) {
        const struct edge *edges = space_edges(space, node);
        for (const struct edge *edge = edges; edge < edges + space->nodes[node].edge_count;
             edge++) {
            EXPECT(trial, consistent, node,
                   edge->cost < 0 || h[node] <= (int64_t)edge->cost + h[edge->to],
                   "h falls from %d to %d along %s, which costs only %d", h[node], h[edge->to],
                   move_label(trial->problem, edge->move).text, edge->cost);
        }
        /* What is left at the end of a scored puzzle is the points forgone. */
        if (space->nodes[node].finished && (zero->claimed || !space->by_cost)) {
            EXPECT(trial, zero, node, h[node] == 0, "h is %d, not 0", h[node]);
        }
    }
}

/* Expands the picked parents, and compares their children's incremental h with the fresh one. */
static void examine_step(struct bench *bench, const sh_nodes *parents, uint32_t count,
                         sh_nodes *children) {
    struct trial *trial = bench->trial;
    const sh_problem *problem = trial->problem;
    struct finding *equal = finding_on(trial, "incremental equals fresh", "move", true);
    problem->puzzle->expand(problem, parents, bench->picked, count, SH_PRUNE_NONE, children);
    bench->estimator->estimate(bench->estimator, parents, children);
    for (uint32_t i = 0; i < children->count; i++) {
        const uint32_t node =
            space_find(trial->space, sh_nodes_state(children, problem, i), children->g[i]);
        if (node != NO_NODE) {
            EXPECT(trial, equal, node, children->h[i] == bench->h[node],
                   "reached by %s, h is %d; from scratch it is %d",
                   move_label(problem, children->moves[i]).text, children->h[i], bench->h[node]);
        }
    }
}

/* One step from every state, and then long walks on which a wrong memo has time to show. */
static void examine_incremental(struct bench *bench) {
    const struct space *space = bench->trial->space;
    for (uint32_t first = 0; first < space->count; first += CHECK_BATCH) {
        sh_nodes *parents = &bench->batches[0];
        sh_nodes *children = &bench->batches[1];
        batch_load(space, first, parents);
        bench->estimator->estimate(bench->estimator, NULL, parents);
        for (uint32_t i = 0; i < parents->count; i++) {
            bench->picked[i] = i;
        }
        examine_step(bench, parents, parents->count, children);
        const bool walks = first / CHECK_BATCH % 256 == 0;
        for (uint32_t step = 0; walks && step < WALK_STEPS && children->count > 0; step++) {
            sh_nodes *spare = parents;
            parents = children;
            children = spare;
            const uint32_t count = 1 + sh_random_below(&bench->trial->random, CHECK_BATCH);
            for (uint32_t i = 0; i < count; i++) {
                bench->picked[i] = sh_random_below(&bench->trial->random, parents->count);
                parents->g[bench->picked[i]] *= space->by_cost;
            }
            examine_step(bench, parents, count, children);
        }
    }
}

bool examine_puzzle_heuristic(struct trial *trial, const sh_estimator *estimator) {
    const struct space *space = trial->space;
    const uint32_t capacity = CHECK_BATCH * (trial->problem->most_children + 1);
    struct bench bench = {
        .trial = trial,
        .estimator = estimator,
        .h = sh_allocate(trial->host, space->count, sizeof *bench.h),
        .bounds = sh_allocate(trial->host, CHECK_BATCH + SH_NODES_SLACK, sizeof *bench.bounds)};
    if (bench.h == NULL || bench.bounds == NULL ||
        !sh_nodes_init(&bench.batches[0], trial->host, trial->problem, estimator, capacity) ||
        !sh_nodes_init(&bench.batches[1], trial->host, trial->problem, estimator, capacity)) {
        return false;
    }
    for (uint32_t first = 0; first < space->count; first += CHECK_BATCH) {
        examine_fresh(&bench, first);
    }
    examine_edges(&bench);
    examine_incremental(&bench);
    return true;
}
