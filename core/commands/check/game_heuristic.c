/* A game's heuristic: that it is a function of the position, and how well it chooses moves. */
#include "core/commands/check/examine.h"

#include <stdlib.h>

/* How the side that moves into a node would rate it. Wins and losses lie beyond every score. */
static int64_t appeal(const struct space *space, const int32_t *scores, uint32_t node) {
    return space->nodes[node].finished ? -(int64_t)space->nodes[node].value * 4 * SH_MOST_SCORE
                                       : -(int64_t)scores[node];
}

/* Adds the chance that the move which scores highest is a best one, if the choice matters. */
static void measure_choice(const struct trial *trial, const int32_t *scores, uint32_t node) {
    const struct space *space = trial->space;
    const struct edge *edges = space_edges(space, node);
    const uint32_t count = space->nodes[node].edge_count;
    int64_t highest = INT64_MIN;
    uint32_t best = 0;
    uint32_t chosen = 0;
    uint32_t chosen_best = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_best = -space->nodes[edges[i].to].value == space->nodes[node].value;
        const int64_t rating = appeal(space, scores, edges[i].to);
        if (rating > highest) {
            highest = rating;
            chosen = chosen_best = 0;
        }
        best += is_best;
        chosen += rating == highest;
        chosen_best += rating == highest && is_best;
    }
    if (best < count) {
        trial->findings->measure.sum += (double)chosen_best / chosen;
        trial->findings->measure.other_sum += (double)best / count;
        trial->findings->measure.count++;
    }
}

void examine_game_heuristic(struct trial *trial, const sh_estimator *estimator) {
    const struct space *space = trial->space;
    struct finding *steady = finding_on(trial, "deterministic", "position", true);
    struct finding *in_range = finding_on(trial, "in range", "position", true);
    int32_t *scores = must_have(calloc(space->count, sizeof *scores));
    for (uint32_t node = 0; node < space->count; node++) {
        if (!space->nodes[node].finished) {
            scores[node] = estimator->evaluate(estimator, space_state(space, node));
            EXPECT(trial, in_range, node, llabs(scores[node]) <= SH_MOST_SCORE,
                   "the score is %d; it must be within %d of 0", scores[node], SH_MOST_SCORE);
        }
    }
    for (uint32_t node = space->count; node-- > 0;) {
        if (space->nodes[node].finished) {
            continue;
        }
        const int32_t again = estimator->evaluate(estimator, space_state(space, node));
        EXPECT(trial, steady, node, again == scores[node], "the score was %d, and then %d",
               scores[node], again);
        if (space->nodes[node].exact) {
            measure_choice(trial, scores, node);
        }
    }
    free(scores);
}
