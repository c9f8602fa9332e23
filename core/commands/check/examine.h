/* The examinations of one instance, each in a file of its own. Those that return a bool return
 * false if memory runs out.
 */
#ifndef CORE_COMMANDS_CHECK_EXAMINE_H
#define CORE_COMMANDS_CHECK_EXAMINE_H

#include "core/commands/check/findings.h"

/* A domain's plain rules, and the fast hooks that must agree with them. */
void examine_rules(struct trial *trial);
bool examine_puzzle_hooks(struct trial *trial);
bool examine_game_hooks(struct trial *trial);

bool examine_puzzle_heuristic(struct trial *trial, const sh_estimator *estimator);
void examine_game_heuristic(struct trial *trial, const sh_estimator *estimator);

enum { CHECK_BATCH = 61 }; /* odd, so that vector code also meets a ragged end */

/* Fills a batch with up to CHECK_BATCH nodes from `first` on, as roots. */
static inline void batch_load(const struct space *space, uint32_t first, sh_nodes *batch) {
    batch->count = space->count - first < CHECK_BATCH ? space->count - first : CHECK_BATCH;
    memcpy(batch->states, space_state(space, first),
           (size_t)batch->count * space->problem->state_size);
    for (uint32_t i = 0; i < batch->count; i++) {
        batch->g[i] = space->nodes[first + i].g;
        batch->trails[i] = 0;
    }
}

/* A step through the nodes that visits about `wanted` of them. */
static inline uint32_t sampling_step(const struct space *space, uint32_t wanted) {
    return (space->count / wanted) | 1U;
}

#endif
