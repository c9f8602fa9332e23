/* Minimax with no pruning and no table, on a game's plain rules, and games to try it on. */
#ifndef TESTS_MINIMAX_PLAIN_H
#define TESTS_MINIMAX_PLAIN_H

#include "tests/support/fixture.h"

enum { MOST_MOVES = 32, TO_THE_END = 1000 };

struct position {
    _Alignas(64) uint8_t bytes[512];
};

/* The score of `depth` plies. A finished game counts by its value, moved past every estimate. */
int32_t plain_score(const sh_problem *problem, const sh_estimator *estimator, const void *state,
                    int depth);
int32_t plain_value(const sh_problem *problem, const void *state);
/* The position after a legal move. */
struct position plain_child(const sh_problem *problem, const void *state, sh_move move);

/* Games small enough to search whole; the list ends with NULL. */
extern const char *const small_games[];
/* Prepares a seeded instance of such a game. */
const sh_problem *small_instance(struct fixture *fixture, const char *game, uint64_t seed);

/* The first move of a record, and its entry in extra.move_values. Both games count from 1. */
sh_move first_move(const json_t *record);
int64_t move_value(const json_t *record, sh_move move);

#endif
