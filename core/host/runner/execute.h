/* Carries out a plan's jobs: reuses what is stored, and gives the rest to workers. */
#ifndef CORE_HOST_RUNNER_EXECUTE_H
#define CORE_HOST_RUNNER_EXECUTE_H

#include "core/host/plan/plan.h"
#include "core/host/results/output.h"
#include "core/host/runner/pool.h"
#include "core/host/store/store.h"

struct execution {
    const struct plan *plan;
    struct store *store; /* NULL to store nothing */
    struct output *output;
    struct shard shard;
    uint32_t workers;
    bool in_process; /* no workers, for a debugger; limits are then only cooperative */
    json_t *kept;    /* if not NULL, an array of nulls that the first runs' records replace */

    /* Of runs and games, so far. */
    size_t reused;
    size_t done;
    size_t faulty; /* crashed or wrong */
};

/* Runs or games, numbered from 0, each of which ends in a record. */
struct jobs {
    size_t count;
    const char *noun;
    struct shard shard;
    size_t first_place; /* of job 0, for the shard */
    void *context;
    struct digest (*key)(void *context, size_t job);
    /* In a worker. The pool's `struct work` explains these three. */
    uintptr_t (*batch)(void *context, size_t job);
    json_t *(*perform)(void *context, size_t job, struct gauge *gauge);
    void (*retire)(void *context);
    /* The record of a job whose worker was lost. */
    json_t *(*lose)(void *context, size_t job, enum loss loss, struct ending ending,
                    const struct gauge *gauge);
    /* Gets each record, reused or new, in any order. */
    void (*tally)(void *context, size_t job, json_t *record);
};

/* These return false if they were interrupted, or results could not be stored. */
bool execute_jobs(struct execution *execution, const struct jobs *jobs);
/* In runs.c. The plan's runs from `first` up to `end`, and then their tables. */
bool execute_runs(struct execution *execution, size_t first, size_t end);
/* In games.c. The match of the plan's group of that index, and then its standings. */
bool execute_match(struct execution *execution, size_t group);

#endif
