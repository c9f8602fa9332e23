/* The plan: every run and match that experiments ask for, checked before anything runs. */
#ifndef CORE_HOST_PLAN_PLAN_H
#define CORE_HOST_PLAN_PLAN_H

#include "core/host/plan/instances.h"

#define MOST_RUNS 10000000

/* What one worker keeps open, and one row of a table shows. */
struct configuration {
    const struct experiment *experiment;
    const struct finder *finder;
    const struct spec *domain;
    const struct spec *strategy;
    const struct spec *heuristic; /* NULL if the strategy uses none */
    struct digest version;        /* changes with any of these, their files, or the limits */
    size_t runs;
};

/* Runs that follow one another: each of these instances, with each seed. */
struct segment {
    struct configuration *configuration;
    const struct instance *instances;
    size_t instance_count;
    size_t first_run;
};

struct run {
    const struct configuration *configuration;
    const struct instance *instance;
    uint64_t seed;
};

/* A strategy with its heuristic, if it uses one. */
struct player {
    const char *name;
    const struct spec *strategy;
    const struct spec *heuristic;
};

struct match {
    const struct experiment *experiment;
    const struct finder *finder;
    const struct spec *domain;
    const struct instance *start;
    LIST(struct player) players;
    string_list left_out; /* players that could not be built, each with the reason */
    size_t against;       /* in a gauntlet, the one that all play */
    bool set_position;    /* `start` is not the domain's own */
    uint32_t most_plies;  /* of a game */
};

/* One experiment under one domain: a stretch of the runs, or a match. */
struct group {
    const struct experiment *experiment;
    const struct spec *domain;
    instance_list instances;
    size_t first_run;
    size_t runs;
    struct match *match;
};

struct plan {
    LIST(struct group) groups;
    LIST(struct configuration *) configurations;
    LIST(struct segment) segments;
    size_t runs;
};

/* Part `index` (from 0) of `count`. */
struct shard {
    uint32_t index;
    uint32_t count;
};
#define WHOLE_PLAN ((struct shard){0, 1})

/* The shard that the job at that place in the plan falls to. */
uint32_t shard_of(size_t place, uint32_t shards);
bool shard_has(struct shard shard, size_t place);

/* Returns false after errors, having found as many as it can. */
bool plan_build(struct plan *plan, struct registry *registry, const experiment_list *experiments,
                sh_purpose purpose);
struct run plan_run(const struct plan *plan, size_t index);

struct digest digest_limits(struct digest before, const struct limits *limits);
/* Equal only for runs that must give the same record. */
struct digest run_key(const struct run *run);
/* Equal for a run and any other version of it: its instance's place, and its seed. */
struct digest run_slot(const struct run *run);
struct digest slot_digest(const char *source, const char *id, uint32_t twin, uint64_t seed);

/* The defaults for an instance, or NULL after an error. */
const struct spec *default_strategy(struct finder *finder, const struct spec *domain,
                                    const struct choices *choices);
const struct spec *default_heuristic(struct finder *finder, const struct spec *domain,
                                     const struct choices *choices, const struct spec *strategy);

/* In vetting.c. Opens each plugin of the plan in a child process, and asks whether it accepts its
 * instances. A plugin that crashes or hangs there is left to fail in its own runs. */
void plan_vet(struct plan *plan, struct errors *errors);
/* The same for one player. Returns false after an error. */
bool player_vet(const struct match *match, const struct player *player, uint32_t opening_plies,
                struct errors *errors);

#endif
