/* The patterns of each size of board, and the plain way to read them off a position. */
#include "plugins/heuristics/othello/patterns/model.h"

#define OUTLINES 8

/* A pattern before it is turned and reflected. A board's outlines have PATTERNS images in all. */
struct outline {
    uint32_t base;
    const char *squares;
};

static const struct outline outlines_of_6[OUTLINES] = {
    {3, "a1b1c1d1e1f1b2c2d2e2"}, /* an edge, and the squares inside it */
    {3, "a1b1c1d1a2b2c2d2"},     /* a block from a corner */
    {3, "a1b1c1a2b2c2a3b3c3"},   /* a quarter */
    {6, "a1b1c1a2b2a3"},         /* a corner's triangle */
    {6, "a1b1c1d1e1f1"},         /* an edge */
    {3, "a2b2c2d2e2f2c3d3"},     /* the second row, and the squares inside it */
    {3, "b3c3d3e3b4c4d4e4"},     /* the centre */
    {3, "a1b2c3d4e5f6"},         /* a diagonal */
};

static const struct outline outlines_of_8[OUTLINES] = {
    {3, "a1b1c1d1e1f1g1h1b2g2"}, /* an edge, and the squares inside its corners */
    {3, "a1b1c1d1e1a2b2c2d2e2"}, /* a block from a corner */
    {3, "a1b1c1a2b2c2a3b3c3"},   /* a corner's square */
    {6, "a1b1c1a2b2a3"},         /* a corner's triangle */
    {3, "a2b2c2d2e2f2g2h2"},     /* the second row */
    {3, "a3b3c3d3e3f3g3h3"},     /* the third */
    {3, "c4d4e4f4c5d5e5f5"},     /* the centre */
    {3, "a1b2c3d4e5f6g7h8"},     /* a diagonal */
};

/* The most empty squares of each span of the game. A span has two stages, for an even and for an
 * odd number of empties, since who will move last changes what a shape is worth. */
static const uint8_t spans_of_6[] = {12, 19, 64};
static const uint8_t spans_of_8[] = {12, 16, 21, 28, 40, 64};

struct pattern {
    uint32_t length;
    uint32_t base;
    uint32_t entries;
    uint64_t set;
    uint8_t squares[MOST_PATTERN_SQUARES]; /* the least significant digit first */
};

/* One of the eight images of a pattern. */
static struct pattern read_pattern(const struct outline *outline, int size, int image) {
    struct pattern pattern = {.base = outline->base, .entries = 1};
    for (const char *text = outline->squares; *text != '\0'; text += 2) {
        const int column = (image & 1) != 0 ? size - 1 - (text[0] - 'a') : text[0] - 'a';
        const int row = (image & 2) != 0 ? size - 1 - (text[1] - '1') : text[1] - '1';
        const int square = (image & 4) != 0 ? 8 * column + row : 8 * row + column;
        pattern.squares[pattern.length++] = (uint8_t)square;
        pattern.set |= (uint64_t)1 << square;
        pattern.entries *= pattern.base;
    }
    return pattern;
}

static void add_pattern(struct model *model, const struct pattern *pattern, uint32_t index) {
    model->starts[index] = model->stage_size;
    uint32_t power = 1;
    const uint32_t base = pattern->base;
    /* The two highest digits are discs. Base 6 has four kinds of empty square below them. */
    const uint32_t layer_digits[LAYERS] = {base - 2, base - 1, base == 6 ? 1 : 0,
                                           base == 6 ? 2 : 0};
    for (uint32_t digit = 0; digit < pattern->length; digit++, power *= base) {
        const uint8_t square = pattern->squares[digit];
        model->pair_squares[digit / 2][index][digit % 2] = base == 6 ? square + 64 : square;
        model->pair_factors[digit / 2][index][digit % 2] = digit % 2 == 0 ? 1 : (uint8_t)base;
        if (digit % 2 == 0) {
            model->pair_powers[digit / 2][index] = (uint16_t)power;
        }
        for (uint32_t layer = 0; layer < LAYERS; layer++) {
            for (uint32_t bits = 0; bits < 16; bits++) {
                model->half_rows[layer][square / 4][bits][index] +=
                    (uint16_t)((bits >> square % 4 & 1) * layer_digits[layer] * power);
            }
        }
    }
}

/* Adds an outline's distinct images after `count` patterns, and returns the new count. */
static uint32_t add_images(struct model *model, const struct outline *outline, int size,
                           uint32_t count) {
    struct pattern images[8];
    for (int image = 0; image < 8; image++) {
        images[image] = read_pattern(outline, size, image);
        bool repeated = false;
        for (int earlier = 0; earlier < image; earlier++) {
            repeated = repeated || images[earlier].set == images[image].set;
        }
        if (!repeated) {
            add_pattern(model, &images[image], count++);
        }
    }
    model->stage_size += images[0].entries;
    return count;
}

static void init_regions(struct model *model, int size) {
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            const uint64_t square = othello_square(row, column);
            model->squares |= square;
            model->corners |= row % (size - 1) == 0 && column % (size - 1) == 0 ? square : 0;
            model->quarters[2 * (2 * row / size) + 2 * column / size] |= square;
        }
    }
    model->near_corners = othello_around(model->corners) & ~model->corners;
}

void model_init(struct model *model, int size) {
    memset(model, 0, sizeof *model);
    init_regions(model, size);
    const struct outline *outlines = size == 6 ? outlines_of_6 : outlines_of_8;
    for (uint32_t i = 0, count = 0; i < OUTLINES; i++) {
        count = add_images(model, &outlines[i], size, count);
    }
    for (uint32_t tally = 0; tally < TALLIES; tally++) {
        model->starts[PATTERNS + tally] = model->stage_size;
        model->stage_size += TALLY_SIZE;
    }
    const uint8_t *spans = size == 6 ? spans_of_6 : spans_of_8;
    uint32_t span = 0;
    for (uint32_t empties = 0; empties <= 64; empties++) {
        span += empties > spans[span];
        model->stages[empties] = (uint8_t)(2 * span + empties % 2);
    }
    model->stage_count = 2 * span + 2;
}

/* Where the same discs fall in the table when they are read through another image. */
static uint32_t read_through(const struct pattern *pattern, const struct pattern *image,
                             uint32_t entry) {
    uint8_t digits[64] = {0};
    for (uint32_t digit = 0; digit < pattern->length; digit++, entry /= pattern->base) {
        digits[pattern->squares[digit]] = (uint8_t)(entry % pattern->base);
    }
    uint32_t mirrored = 0;
    for (uint32_t digit = image->length; digit-- > 0;) {
        mirrored = pattern->base * mirrored + digits[image->squares[digit]];
    }
    return mirrored;
}

void model_mirrors(const struct model *model, int size, uint32_t *mirrors) {
    for (uint32_t place = 0; place < model->stage_size; place++) {
        mirrors[place] = place;
    }
    uint32_t start = 0;
    const struct outline *outlines = size == 6 ? outlines_of_6 : outlines_of_8;
    for (uint32_t i = 0; i < OUTLINES; i++) {
        const struct pattern pattern = read_pattern(&outlines[i], size, 0);
        for (int turn = 1; turn < 8; turn++) {
            const struct pattern image = read_pattern(&outlines[i], size, turn);
            for (uint32_t entry = 0; image.set == pattern.set && entry < pattern.entries; entry++) {
                const uint32_t mirror = start + read_through(&pattern, &image, entry);
                mirrors[start + entry] =
                    mirror < mirrors[start + entry] ? mirror : mirrors[start + entry];
            }
        }
        start += pattern.entries;
    }
}

uint32_t model_features(const struct model *model, const othello_state *state, uint32_t *places) {
    const othello_board board = {.squares = model->squares};
    const uint64_t layers[LAYERS] = {state->mine, state->theirs, state->moves,
                                     othello_moves(&board, state->theirs, state->mine)};
    uint16_t numbers[PATTERNS] = {0};
    for (int layer = 0; layer < LAYERS; layer++) {
        for (int half = 0; half < 16; half++) {
            const uint16_t *parts = model->half_rows[layer][half][layers[layer] >> 4 * half & 15];
            for (int i = 0; i < PATTERNS; i++) {
                numbers[i] = (uint16_t)(numbers[i] + parts[i]);
            }
        }
    }
    for (uint32_t i = 0; i < PATTERNS; i++) {
        places[i] = model->starts[i] + numbers[i];
    }
    uint32_t tallies[TALLIES];
    model_tallies(model, state, layers[REPLIES], tallies);
    for (uint32_t i = 0; i < TALLIES; i++) {
        places[PATTERNS + i] = model->starts[PATTERNS + i] + tallies[i];
    }
    return model_stage(model, state);
}

int32_t model_evaluate(const sh_estimator *estimator, const void *state) {
    const struct model *model = estimator->data;
    uint32_t places[FEATURES];
    const uint32_t stage = model_features(model, state, places);
    const int8_t *weights = model->weights + (size_t)stage * model->stage_size;
    int32_t score = 0;
    for (uint32_t i = 0; i < FEATURES; i++) {
        score += weights[places[i]];
    }
    return score;
}

model_evaluator *model_evaluator_for(sh_simd simd) {
#if SH_X86
    if (simd == SH_SIMD_AVX512) {
        return model_evaluate_avx512;
    }
#endif
    (void)simd;
    return model_evaluate;
}
