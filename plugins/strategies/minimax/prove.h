/* The exact search's one question: is a position's value at least beta? */
#ifndef MINIMAX_PROVE_H
#define MINIMAX_PROVE_H

#include "guide.h"
#include "minimax.h"

struct solver;

/* One thread of the exact search. */
struct prover {
    struct walker walker;
    struct solver *solver;
    struct proofs *table;
    uint64_t *recent;      /* see recent.h; NULL while the main table is small */
    uint32_t recent_below; /* it holds children with fewer plies remaining than this */
    sh_leaf leaf;
    struct foresight foresight;  /* its estimator is NULL if there is no guide */
    const struct level *ranking; /* where the guide is at work */
    uint64_t stores;             /* into the main table */
    /* For threads: the marks on positions being searched, the least `remaining` of children worth
     * sharing (UINT32_MAX alone), and the level whose current child another thread has settled. */
    uint64_t *marks;
    uint32_t shared_from;
    const struct level *overtaken;
} __attribute__((aligned(64)));

static inline bool is_shared(const struct prover *prover, const struct level *level) {
    return level->children.remaining >= prover->shared_from;
}

/* Returns a lower bound of at least beta, with the move that shows it as the level's `best`, or
 * else an upper bound below beta. The child by `first`, if not NULL, is tried before the others. */
int32_t prove(struct prover *prover, const void *state, int32_t beta, const sh_move *first);

/* Called now and then from the search, which it may halt. */
void prover_check(struct prover *prover, const struct level *level);

#endif
