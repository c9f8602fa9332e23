/* Shallow, selective searches that predict a position's exact value, for guide.c. */
#ifndef MINIMAX_FORESIGHT_H
#define MINIMAX_FORESIGHT_H

#include "walker.h"

/* Predictions are in grains, whatever the scales of the game and the heuristic. */
enum { GRAINS_A_STEP = 16, MOST_GRAINS = 30000 };

/* One thread's. It works on its walker's stack. */
struct foresight {
    struct walker *walker;
    const sh_estimator *estimator;
    float grains_a_score;
    float grains_a_hint;
    uint64_t *notes; /* what earlier searches found, by hashes alone; threads share it */
    uint64_t note_mask;
    /* Called when the walker is due for a check, and may halt it. */
    void (*check)(void *context);
    void *context;
};

/* `leader` is the first thread's, or NULL for that one. Returns false if memory runs out. */
bool foresight_start(struct foresight *foresight, const struct foresight *leader,
                     const sh_search *search, struct walker *walker);

static inline int32_t grains_of_value(const sh_game *game, int32_t value) {
    const int32_t most = MOST_GRAINS / GRAINS_A_STEP;
    return GRAINS_A_STEP * larger(-most, smaller(value / game->value_step, most));
}

static inline int32_t grains_of(int32_t points, float grains_a_point) {
    const float grains = (float)points * grains_a_point;
    return (int32_t)(grains > MOST_GRAINS    ? MOST_GRAINS
                     : grains < -MOST_GRAINS ? -MOST_GRAINS
                                             : grains);
}

/* What a move is worth to the side that makes it, with no search. */
static inline int32_t glance_at(const struct foresight *foresight, const struct level *level,
                                uint32_t child) {
    const sh_problem *problem = foresight->walker->problem;
    const void *state = level_state(foresight->walker, level, child);
    if (problem->rules->finished(problem, state)) {
        return -grains_of_value(problem->game, problem->game->result(problem, state));
    }
    return -grains_of(foresight->estimator->evaluate(foresight->estimator, state),
                      foresight->grains_a_score);
}

/* Counts and expands a position, leaving no move out. Returns 0 if the walker is halted, too. */
uint32_t foresight_expand(struct foresight *foresight, struct level *level, const void *state);

/* What a move is worth after `depth` more plies, given its glance, or a bound outside the window.
 */
int32_t foresee_move(struct foresight *foresight, struct level *level, uint32_t child,
                     int32_t glance, int32_t depth, int32_t alpha, int32_t beta);

/* The same for a position, whose children go to `level`. A hash of 0 means that it has no key. */
int32_t foresee(struct foresight *foresight, struct level *level, const void *state, uint64_t hash,
                int32_t depth, int32_t alpha, int32_t beta);

#endif
