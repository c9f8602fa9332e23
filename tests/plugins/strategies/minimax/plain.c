/* Plain minimax, which shares nothing with the plugin. */
#include "plain.h"

#include <stdio.h>
#include <stdlib.h>

struct position plain_child(const sh_problem *problem, const void *state, sh_move move) {
    struct position child;
    assert_int_equal(problem->rules->apply(problem, state, move, &child, NULL), 0);
    return child;
}

static int32_t beyond_estimates(int32_t value) {
    return value == 0 ? 0 : value > 0 ? SH_MOST_SCORE : -SH_MOST_SCORE;
}

int32_t plain_score(const sh_problem *problem, const sh_estimator *estimator, const void *state,
                    int depth) {
    sh_move moves[MOST_MOVES];
    const uint32_t count = problem->rules->moves(problem, state, moves);
    if (count == 0) {
        const int32_t value = problem->game->result(problem, state);
        return value + beyond_estimates(value);
    }
    if (depth == 0) {
        return estimator != NULL ? estimator->evaluate(estimator, state) : 0;
    }
    int32_t best = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        const struct position child = plain_child(problem, state, moves[i]);
        const int32_t score = -plain_score(problem, estimator, &child, depth - 1);
        best = score > best ? score : best;
    }
    return best;
}

int32_t plain_value(const sh_problem *problem, const void *state) {
    const int32_t score = plain_score(problem, NULL, state, TO_THE_END);
    return score - beyond_estimates(score);
}

/* The second has values too large for the table's fields. */
const char *const small_games[] = {"tangle.so", "tangle.so(most=5000)",
                                   "connects(rows=3, cols=4, connect=3, plies=3)",
                                   "connects(rows=4, cols=5, plies=11)", NULL};

const sh_problem *small_instance(struct fixture *fixture, const char *game, uint64_t seed) {
    char text[32];
    snprintf(text, sizeof text, "%u", (unsigned)seed);
    return strstr(game, "tangle") != NULL ? fixture_instance(fixture, text)
                                          : fixture_generate(fixture, seed);
}

sh_move first_move(const json_t *record) {
    const char *move = json_string_value(json_array_get(record_field(record, "moves"), 0));
    return (sh_move)strtoul(move != NULL ? move : "", NULL, 10) - 1;
}

int64_t move_value(const json_t *record, sh_move move) {
    char path[64];
    snprintf(path, sizeof path, "extra.move_values.%u", move + 1);
    return record_integer(record, path);
}
