/* The heuristic's part in an exact search: which child to try first, and which value to ask about
 * first. It proves nothing, so a mistake only costs time. */
#ifndef MINIMAX_GUIDE_H
#define MINIMAX_GUIDE_H

#include "foresight.h"

/* Only a heuristic that predicts the value can be weighed against a game's own hints. */
static inline bool can_guide(const sh_search *search) {
    return search->estimator->scale > 0 && search->problem->game->hint_scale > 0;
}

/* Ranks a level's first `count` candidates, two or more, by how cheaply each is likely to reach
 * beta. */
void guide_rank(struct foresight *foresight, struct level *level, uint32_t count, int32_t beta);

/* A guess at an unfinished position's value, which gets better with each call of guess_deeper. */
struct guess {
    int32_t value;
    int32_t depth;
    int32_t grains;
};

/* Returns false once a deeper search would cost more than it saves, or the walker is halted. */
bool guess_deeper(struct foresight *foresight, const void *state, struct guess *guess);

#endif
