/* One thread's depth-first walk within a threshold. Its stack holds a batch of nodes a level. */
#ifndef IDASTAR_WALKER_H
#define IDASTAR_WALKER_H

#include "sift.h"

#include <solverhost/strategy.h>

#include <stdatomic.h>

/* One iteration, as its walkers share it.
 *
 * The top levels of the tree are its trunk, and every walker goes through the trunk's batches in
 * the same order, counting them as it goes: that count is its position. The first walker to reach a
 * position claims it. Under a batch of the trunk's last level, only the walker that claimed it goes
 * on. So no nodes pass between threads, and positions say whose answer one thread would have met
 * first.
 */
struct iteration {
    _Atomic uint64_t claimed;       /* every position up to this one */
    _Atomic uint64_t last_position; /* walkers stop beyond it */
    sh_cost threshold;
    uint32_t batch;
    uint32_t trunk_levels;
    uint32_t trunk_batch;
};

/* The children of one batch. */
struct level {
    sh_nodes nodes;
    uint32_t *open; /* the nodes within the threshold */
    sh_cost *base;  /* each node's bound less its h, where that is not g */
    uint32_t open_count;
    uint32_t visited;  /* how many of `open` */
    bool may_finish;   /* some open node may be an answer */
    uint64_t expanded; /* at this depth, in this iteration */
};

enum walk_end { WALK_COMPLETE, WALK_FOUND, WALK_STOPPED, WALK_FAILED };

struct walker {
    _Alignas(64) sh_host *host;
    const sh_problem *problem;
    const sh_estimator *estimator;
    const void *root;
    sift_function *sift;
    struct level *levels;
    sh_prune prune;
    uint32_t level_count;
    sh_meter meter;

    /* The outcome of the last walk. */
    uint64_t position;
    uint64_t generated;
    enum walk_end end;
    sh_cost next_threshold; /* the lowest bound that was beyond the threshold */
    bool met_dead_end;      /* by the word of a heuristic that is not admissible */
    uint32_t found_depth;
    uint32_t found_index;
};

/* Returns false if memory runs out. */
bool walker_init(struct walker *walker, sh_host *host, const sh_search *search, sh_prune prune);
sh_cost walker_root_bound(struct walker *walker);
/* Walks until it finds an answer that costs no more than the threshold. */
void walker_walk(struct walker *walker, struct iteration *iteration);
/* Hands in the path to a node. Returns false if memory runs out. */
bool walker_offer(const struct walker *walker, uint32_t depth, uint32_t index);

#endif
