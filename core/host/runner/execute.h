/* Carries out a stretch of a plan's runs: reuses what is stored, and gives the rest to workers. */
#ifndef CORE_HOST_RUNNER_EXECUTE_H
#define CORE_HOST_RUNNER_EXECUTE_H

#include "core/host/plan/plan.h"
#include "core/host/results/output.h"

/* Part `index` (from 0) of `count`. */
struct shard {
    uint32_t index;
    uint32_t count;
};

/* Whether the job at that place in the plan falls to a shard. */
bool shard_has(struct shard shard, size_t place);

struct execution {
    const struct plan *plan;
    struct store *store; /* NULL to store nothing */
    struct output *output;
    struct shard shard;
    uint32_t workers;
    bool in_process; /* no workers, for a debugger; limits are then only cooperative */

    /* Of runs and games, so far. */
    size_t reused;
    size_t done;
    size_t faulty; /* crashed or wrong */
};

/* Returns false if it was interrupted, or results could not be stored. */
bool execute_runs(struct execution *execution, size_t first, size_t end);

#endif
