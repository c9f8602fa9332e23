/* One plugin's check from start to end: which instances it is tried on, and the child process that
 * tries it.
 */
#ifndef CORE_COMMANDS_CHECK_INQUIRY_H
#define CORE_COMMANDS_CHECK_INQUIRY_H

#include "core/commands/check/findings.h"
#include "core/host/plan/plan.h"
#include "core/host/services/session.h"

/* Instances of one size, and the domain with the options that give it. */
struct size_class {
    const struct spec *domain;
    instance_list instances;
    bool given; /* by the user, so that none may be left out to save time */
};
typedef LIST(struct size_class) size_class_list;

struct inquiry {
    struct finder *finder;
    const struct experiment *experiment; /* its seed, limits, files and instances */
    const struct spec *domain;
    /* The strategy is checked if there is one, else the heuristic, else the domain. */
    const struct spec *strategy;
    const struct spec *heuristic;
    size_class_list samples; /* smallest first */
    instance_list full_size; /* too hard to finish at once, with luck */
    uint32_t most_states;
    bool in_process;     /* for a debugger */
    const char *command; /* that repeats the check in one process */
};

/* Finds the instances (samples.c). Returns false after an error. */
bool inquiry_gather(struct inquiry *inquiry, uint64_t count);

enum verdict { CLAIMS_HOLD, CLAIM_FAILS, NOTHING_TESTED, VERDICT_COUNT };

/* Runs the check in a child process, and writes what it found. */
enum verdict inquiry_run(const struct inquiry *inquiry, sh_text *report);

/* A second session, for instances that start at a state of the one under examination. */
struct annex {
    struct session session;
    const struct inquiry *inquiry;
    const struct spec *domain;
    const struct instance *original;
};

/* The instance's default strategy or, for a strategy, its default heuristic. NULL if there is none.
 */
const struct spec *annex_default(struct annex *annex, const struct spec *strategy);

/* Writes a node's state as an instance, and reads that back into the arena. Returns NULL, or the
 * reason why it was refused (notation.c). */
const char *annex_reread(struct annex *annex, const struct trial *trial, uint32_t node,
                         struct arena *arena, sh_instance *instance);
void examine_notation(struct trial *trial, struct annex *annex);

/* In strategy.c. The first runs a strategy, or with NULL the default one, within some limits. */
json_t *annex_solve(struct annex *annex, const struct instance *instance,
                    const struct spec *strategy, struct limits limits);
void examine_answers(struct trial *trial, struct annex *annex, bool from_inner_states);
/* In stopping.c. */
void examine_stopping(struct trial *trial, struct annex *annex);

#endif
