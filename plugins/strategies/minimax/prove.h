/* The exact search's one question: is a position's value at least beta? */
#ifndef MINIMAX_PROVE_H
#define MINIMAX_PROVE_H

#include "minimax.h"

struct solver;

/* One thread of the exact search. */
struct prover {
    struct walker walker;
    struct solver *solver;
    struct proofs *table;
    sh_leaf leaf;
    /* For threads: the marks on positions being searched (NULL with one thread), and the level
     * whose current child another thread has settled. */
    uint64_t *marks;
    const struct level *overtaken;
} __attribute__((aligned(64)));

/* Returns a lower bound of at least beta, with the move that shows it as the level's `best`, or
 * else an upper bound below beta. The child by `first`, if not NULL, is tried before the others. */
int32_t prove(struct prover *prover, const void *state, int32_t beta, const sh_move *first);

/* Called now and then from the search, which it may halt. */
void prover_check(struct prover *prover, const struct level *level);

#endif
