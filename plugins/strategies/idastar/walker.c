/* Depth-first search a batch at a time: expand some open nodes of the deepest level into the next,
 * estimate and sift the children, and go down if any are left. With batches of one, this is the
 * textbook's order. */
#include "walker.h"

/* Makes sure that a level exists, with room for that many nodes. It moves the other levels. */
static bool grow_level(struct walker *walker, uint32_t depth, uint32_t capacity) {
    sh_host *host = walker->host;
    if (depth >= walker->level_count) {
        const uint32_t count = 2 * depth + 32;
        struct level *levels = host->resize(host, walker->levels, count * sizeof *levels);
        if (levels == NULL) {
            return false;
        }
        walker->levels = levels;
        walker->level_count = count;
    }
    struct level *level = &walker->levels[depth];
    host->release(host, level->nodes.states);
    host->release(host, level->open);
    const size_t entries = (size_t)capacity + SH_NODES_SLACK;
    level->open = sh_allocate(host, entries, sizeof *level->open + sizeof *level->base);
    if (level->open == NULL) {
        return false;
    }
    level->base = (sh_cost *)(level->open + entries);
    return sh_nodes_init(&level->nodes, host, walker->problem, walker->estimator, capacity);
}

static bool reserve_level(struct walker *walker, uint32_t depth, uint32_t batch) {
    const uint32_t capacity = batch * walker->problem->most_children;
    return (depth < walker->level_count && walker->levels[depth].open != NULL &&
            walker->levels[depth].nodes.capacity >= capacity) ||
           grow_level(walker, depth, capacity);
}

bool walker_init(struct walker *walker, sh_host *host, const sh_search *search, sh_prune prune) {
    *walker = (struct walker){.host = host,
                              .problem = search->problem,
                              .estimator = search->estimator,
                              .root = search->state,
                              .prune = prune,
                              .sift = sift_choose(host->simd),
                              .meter = sh_meter_start(host)};
    if (!grow_level(walker, 0, 1)) {
        return false;
    }
    sh_nodes *root = &walker->levels[0].nodes;
    sh_nodes_set_root(root, walker->problem, walker->root);
    walker->estimator->estimate(walker->estimator, NULL, root);
    return true;
}

sh_cost walker_root_bound(struct walker *walker) {
    struct level *top = &walker->levels[0];
    sh_bounds(walker->problem, &top->nodes, top->nodes.h, top->base);
    return top->base[0];
}

static sh_cost final_cost(const struct walker *walker, const sh_nodes *nodes, uint32_t index) {
    const sh_problem *problem = walker->problem;
    return problem->puzzle->final_cost(problem, sh_nodes_state(nodes, problem, index),
                                       nodes->g[index]);
}

bool walker_offer(const struct walker *walker, uint32_t depth, uint32_t index) {
    sh_host *host = walker->host;
    const sh_cost cost = final_cost(walker, &walker->levels[depth].nodes, index);
    if (cost >= host->incumbent(host, NULL, NULL)) {
        return true;
    }
    sh_move *moves = sh_allocate(host, (size_t)depth + 1, sizeof *moves);
    if (moves == NULL) {
        return false;
    }
    for (uint32_t i = depth; i > 0; i--) {
        moves[i - 1] = walker->levels[i].nodes.moves[index];
        index = walker->levels[i].nodes.parents[index];
    }
    host->offer(host, moves, depth, cost);
    host->release(host, moves);
    return true;
}

static bool repeats_ancestor(const struct walker *walker, uint32_t depth, uint32_t index) {
    const sh_problem *problem = walker->problem;
    const uint8_t *state = sh_nodes_state(&walker->levels[depth].nodes, problem, index);
    for (; depth > 0; depth--) {
        index = walker->levels[depth].nodes.parents[index];
        if (memcmp(state, sh_nodes_state(&walker->levels[depth - 1].nodes, problem, index),
                   problem->state_size) == 0) {
            return true;
        }
    }
    return false;
}

/* What to add to each node's h to get its bound. A node on its own path gets an infinite one. */
static const sh_cost *bases_of(struct walker *walker, uint32_t depth) {
    const sh_problem *problem = walker->problem;
    struct level *level = &walker->levels[depth];
    const sh_nodes *nodes = &level->nodes;
    const bool check_path = (problem->traits & (SH_NO_PATH_CHECK | SH_ACYCLIC)) == 0;
    if (problem->puzzle->bound == NULL && !check_path) {
        return nodes->g;
    }
    sh_bounds(problem, nodes, nodes->h, level->base);
    for (uint32_t i = 0; i < nodes->count; i++) {
        const bool repeats = check_path && repeats_ancestor(walker, depth, i);
        level->base[i] = (repeats ? SH_INFINITE : level->base[i]) - nodes->h[i];
    }
    return level->base;
}

/* Keeps the nodes of a level that are within the threshold, and learns from the rest. */
static void open_level(struct walker *walker, uint32_t depth, sh_cost threshold) {
    struct level *level = &walker->levels[depth];
    const sh_nodes *nodes = &level->nodes;
    const uint32_t claims = walker->estimator->claims;
    const struct sifted sifted =
        walker->sift(bases_of(walker, depth), nodes->h, nodes->count, threshold, level->open);
    level->open_count = sifted.count;
    level->visited = 0;
    level->may_finish = sifted.has_zero || (claims & SH_ZERO_AT_GOALS) == 0;
    if (sifted.least_beyond < walker->next_threshold) {
        walker->next_threshold = sifted.least_beyond;
    }
    for (uint32_t i = 0; (claims & SH_ADMISSIBLE) == 0 && i < nodes->count; i++) {
        walker->met_dead_end |= nodes->h[i] >= SH_INFINITE;
    }
}

/* An answer above the threshold is worth handing in, but the walk goes on for a cheaper one. */
static enum walk_end look_for_answers(struct walker *walker, uint32_t depth, const uint32_t *picked,
                                      uint32_t count, sh_cost threshold) {
    const sh_problem *problem = walker->problem;
    const sh_nodes *nodes = &walker->levels[depth].nodes;
    const bool zero_at_goals = (walker->estimator->claims & SH_ZERO_AT_GOALS) != 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = picked[i];
        if ((zero_at_goals && nodes->h[index] != 0) ||
            !problem->rules->finished(problem, sh_nodes_state(nodes, problem, index))) {
            continue;
        }
        if (final_cost(walker, nodes, index) <= threshold) {
            walker->found_depth = depth;
            walker->found_index = index;
            return WALK_FOUND;
        }
        if (!walker_offer(walker, depth, index)) {
            return WALK_FAILED;
        }
    }
    return WALK_COMPLETE;
}

/* Moves on to the next position. Returns whether this walker is the first there. */
static bool claim_next(struct walker *walker, struct iteration *iteration) {
    uint64_t previous = walker->position++;
    return atomic_load_explicit(&iteration->claimed, memory_order_relaxed) == previous &&
           atomic_compare_exchange_strong(&iteration->claimed, &previous, walker->position);
}

/* Two even batches do better than a full one and a small one. */
static uint32_t next_batch_size(const struct level *level, uint32_t batch) {
    const uint32_t left = level->open_count - level->visited;
    return left <= batch ? left : left < 2 * batch ? left / 2 : batch;
}

/* Fills the level under `depth`. Only the walker that has claimed the batch counts it. */
static enum walk_end expand(struct walker *walker, uint32_t depth, const uint32_t *picked,
                            uint32_t count, bool claimed, sh_cost threshold) {
    const uint32_t allowed = claimed ? sh_meter_take(&walker->meter, count) : count;
    struct level *level = &walker->levels[depth];
    sh_nodes *children = &level[1].nodes;
    walker->problem->puzzle->expand(walker->problem, &level->nodes, picked, allowed, walker->prune,
                                    children);
    if (claimed) {
        level->expanded += allowed;
        walker->generated += children->count;
        walker->meter.generated += children->count;
    }
    if (allowed < count) {
        return WALK_STOPPED;
    }
    children->cutoff = threshold;
    walker->estimator->estimate(walker->estimator, &level->nodes, children);
    open_level(walker, depth + 1, threshold);
    return WALK_COMPLETE;
}

static enum walk_end walk(struct walker *walker, struct iteration *iteration) {
    const sh_cost threshold = iteration->threshold;
    open_level(walker, 0, threshold);
    for (uint32_t depth = 0;;) {
        struct level *level = &walker->levels[depth];
        if (level->visited == level->open_count) {
            if (depth-- == 0) {
                return WALK_COMPLETE;
            }
            continue;
        }
        const bool in_trunk = depth < iteration->trunk_levels;
        const uint32_t batch = in_trunk ? iteration->trunk_batch : iteration->batch;
        const uint32_t *picked = level->open + level->visited;
        const uint32_t count = next_batch_size(level, batch);
        level->visited += count;

        const bool claimed = !in_trunk || claim_next(walker, iteration);
        if (walker->position >
            atomic_load_explicit(&iteration->last_position, memory_order_relaxed)) {
            return WALK_STOPPED;
        }
        if (!claimed && depth + 1 == iteration->trunk_levels) {
            continue;
        }
        enum walk_end end = level->may_finish
                                ? look_for_answers(walker, depth, picked, count, threshold)
                                : WALK_COMPLETE;
        if (end == WALK_COMPLETE) {
            end = reserve_level(walker, depth + 1, batch)
                      ? expand(walker, depth, picked, count, claimed, threshold)
                      : WALK_FAILED;
        }
        if (end != WALK_COMPLETE) {
            return end;
        }
        depth++;
    }
}

void walker_walk(struct walker *walker, struct iteration *iteration) {
    walker->position = 0;
    walker->generated = 0;
    walker->next_threshold = SH_INFINITE;
    for (uint32_t depth = 0; depth < walker->level_count; depth++) {
        walker->levels[depth].expanded = 0;
    }
    walker->end = walk(walker, iteration);
    sh_meter_flush(&walker->meter);

    /* After an answer only earlier positions still matter; after a failure, none. */
    if (walker->end == WALK_FOUND || walker->end == WALK_FAILED) {
        const uint64_t last = walker->end == WALK_FOUND ? walker->position : 0;
        uint64_t seen = atomic_load(&iteration->last_position);
        while (last < seen &&
               !atomic_compare_exchange_weak(&iteration->last_position, &seen, last)) {
        }
    }
}
