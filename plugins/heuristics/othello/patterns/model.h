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
#define TALLY_SIZE 512

/* What the features of one size of board are. */
struct model {
    /* By row, by a set of squares in it, and by pattern: the sum of those squares' place values.
     * One cache line thus serves all the patterns at once. */
    _Alignas(64) uint16_t place_values[8][256][PATTERNS];
    uint16_t in_base_6[PATTERNS / 2]; /* all ones for those, which come first */
    uint32_t starts[FEATURES];        /* of each feature's table, within a stage */
    uint8_t stages[65];               /* by empty squares */
    int size;
    uint32_t stage_count;
    uint32_t stage_size;
    uint64_t squares;
    uint64_t corners;
    uint64_t near_corners;
    uint64_t quarters[4];
    const int8_t *weights; /* stage_count * stage_size of them */
};

/* Sets up all but the weights, for a size of 6 or 8. */
void model_init(struct model *model, int size);

/* Writes the place of each feature within a stage, and returns the stage. */
uint32_t model_features(const struct model *model, const othello_state *state, uint32_t *places);

/* For each place within a stage, the first place that holds a mirror image of its discs, which may
 * be the place itself. Equal weights in those make the evaluation the same from every side. */
void model_mirrors(const struct model *model, int size, uint32_t *mirrors);

/* Scores a position by the model in estimator->data. */
typedef int32_t model_evaluator(const sh_estimator *estimator, const void *state);
model_evaluator *model_evaluator_for(const struct model *model, sh_simd simd);

#endif
