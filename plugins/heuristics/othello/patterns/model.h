/* The learned evaluation: a sum of table entries, one for each feature of a position.
 *
 * Most features are patterns: up to ten squares, read as a number in base 3. Some small ones are
 * read in base 6 instead, where an empty square also says who could play on it. The reflections and
 * rotations of a pattern share one table. The other features count moves and parity. Each stage of
 * the game has tables of its own. The trainer (tools/train) fits them through this same code.
 */
#ifndef PATTERNS_MODEL_H
#define PATTERNS_MODEL_H

#include <solverhost/domains/othello.h>

#define MODEL_SCALE 8 /* points to a disc */
#define PATTERNS 32
#define MOST_PATTERN_SQUARES 10
#define TALLIES 4
#define FEATURES (PATTERNS + TALLIES)

/* The sets of squares that digits are made from. */
enum layer { MINE, THEIRS, MOVES, REPLIES, LAYERS };

/* What the features of one size of board are. */
struct model {
    /* For vector code, by pairs of digits and by pattern: the two squares (plus 64 in base 6), what
     * each digit counts for within the pair, and what the pair counts for. */
    _Alignas(64) uint8_t pair_squares[MOST_PATTERN_SQUARES / 2][PATTERNS][2];
    uint8_t pair_factors[MOST_PATTERN_SQUARES / 2][PATTERNS][2];
    uint16_t pair_powers[MOST_PATTERN_SQUARES / 2][PATTERNS];
    /* For plain code: what a layer's squares in half a row add to each pattern's number. */
    uint16_t half_rows[LAYERS][16][16][PATTERNS];
    uint32_t starts[FEATURES]; /* of each feature's table, within a stage */
    uint8_t stages[65];        /* by empty squares */
    uint32_t stage_count;
    uint32_t stage_size;
    uint64_t squares;
    uint64_t corners;
    uint64_t near_corners;
    uint64_t quarters[4];
    const int8_t *weights; /* stage_count * stage_size of them, and 3 bytes that may be read */
};

/* Sets up all but the weights, for a size of 6 or 8. */
void model_init(struct model *model, int size);

/* Writes the place of each feature within a stage, and returns the
 * stage. */
uint32_t model_features(const struct model *model, const othello_state *state, uint32_t *places);

/* For each place within a stage, the first place that holds a mirror image of its discs, which may
 * be the place itself. Equal weights in those make the evaluation the same from every side. */
void model_mirrors(const struct model *model, int size, uint32_t *mirrors);

/* Scores a position by the model in estimator->data. */
typedef int32_t model_evaluator(const sh_estimator *estimator, const void *state);
model_evaluator model_evaluate;
#if SH_X86
model_evaluator model_evaluate_avx512;
#endif
model_evaluator *model_evaluator_for(sh_simd simd);

#define TALLY_SIZE 512

static inline __attribute__((always_inline)) uint32_t model_count_pair(uint64_t mine,
                                                                       uint64_t theirs) {
    const int own = othello_count(mine);
    const int other = othello_count(theirs);
    return (uint32_t)(22 * (own < 21 ? own : 21) + (other < 21 ? other : 21));
}

/* The features that are not patterns, each below TALLY_SIZE: both sides' moves, their moves away
 * from the corners, their moves into corners, and the quarters with an odd number of empties. */
static inline __attribute__((always_inline)) void model_tallies(const struct model *model,
                                                                const othello_state *state,
                                                                uint64_t replies,
                                                                uint32_t *tallies) {
    const uint64_t empty = model->squares & ~(state->mine | state->theirs);
    uint32_t odd = 0;
    for (int i = 0; i < 4; i++) {
        odd += (uint32_t)othello_count(empty & model->quarters[i]) & 1;
    }
    tallies[0] = model_count_pair(state->moves, replies);
    tallies[1] =
        model_count_pair(state->moves & ~model->near_corners, replies & ~model->near_corners);
    tallies[2] = model_count_pair(state->moves & model->corners, replies & model->corners);
    tallies[3] = 5 * (uint32_t)othello_count(empty) + odd;
}

static inline __attribute__((always_inline)) uint32_t model_stage(const struct model *model,
                                                                  const othello_state *state) {
    return model->stages[othello_count(model->squares & ~(state->mine | state->theirs))];
}

#endif
