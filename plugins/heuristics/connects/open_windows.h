/* Open windows, which both Connect-S heuristics count. A window is S cells in a line, and it is
 * open to a side if the other has no disc in it.
 *
 * A column is a word, with a bit for each row. Shifting a window's k-th column by k rows, down or
 * up, brings all its cells to one bit, so a few operations test every row at once. Four columns go
 * side by side, in a vector that any processor has.
 */
#ifndef CONNECTS_OPEN_WINDOWS_H
#define CONNECTS_OPEN_WINDOWS_H

#include <solverhost/domains/connects.h>

enum { QUAD = 4 };
typedef uint32_t quad __attribute__((vector_size(QUAD * sizeof(uint32_t))));

/* One side's view. Columns past the edge are 0, so no window there is open. */
struct side_columns {
    uint32_t discs[CONNECTS_MOST_SIDE + QUAD];
    uint32_t usable[CONNECTS_MOST_SIDE + QUAD]; /* its discs, and the empty cells */
};

static inline quad quad_at(const uint32_t *columns) {
    quad four;
    memcpy(&four, columns, sizeof four);
    return four;
}

static inline bool quad_is_zero(quad four) {
    uint64_t halves[2];
    memcpy(halves, &four, sizeof halves);
    return (halves[0] | halves[1]) == 0;
}

static inline quad quad_bit_counts(quad four) {
    four -= four >> 1 & 0x55555555;
    four = (four & 0x33333333) + (four >> 2 & 0x33333333);
    four = (four + (four >> 4)) & 0x0f0f0f0f;
    four += four >> 8;
    return (four + (four >> 16)) & 0xff;
}

/* The k-th cells of the windows that start in four columns. */
static inline quad window_cells(const uint32_t *columns, int k, int up, int right) {
    const quad four = quad_at(columns + k * right);
    return up >= 0 ? four >> k * up : four << k;
}

/* The worth of the open windows that start in four columns. One with n discs is worth n squared:
 * its n-th disc adds 2n - 1. */
static inline __attribute__((always_inline)) quad
quad_worth(const struct side_columns *side, int col, int up, int right, int connect) {
    quad holding[CONNECTS_MOST_SIDE + 1]; /* at least that many discs */
    holding[0] = ~(quad){0};
    for (int k = 0; k < connect; k++) {
        const quad discs = window_cells(side->discs + col, k, up, right);
        holding[k + 1] = holding[k] & discs;
        for (int n = k; n > 0; n--) {
            holding[n] |= holding[n - 1] & discs;
        }
        holding[0] &= window_cells(side->usable + col, k, up, right);
    }
    quad worth = {0};
    for (int n = 1; n < connect && (connect == 4 || !quad_is_zero(holding[n] & holding[0])); n++) {
        worth += quad_bit_counts(holding[n] & holding[0]) * (uint32_t)(2 * n - 1);
    }
    return worth;
}

static inline __attribute__((always_inline)) int side_worth(const struct side_columns *side,
                                                            int rows, int cols, int connect) {
    quad worth = {0};
    for (int col = 0; connect <= rows && col < cols; col += QUAD) {
        worth += quad_worth(side, col, 1, 0, connect);
    }
    for (int col = 0; col + connect <= cols; col += QUAD) {
        worth += quad_worth(side, col, 0, 1, connect);
        worth += quad_worth(side, col, 1, 1, connect) + quad_worth(side, col, -1, 1, connect);
    }
    return (int)(worth[0] + worth[1] + worth[2] + worth[3]);
}

static inline int worth_by_columns(const sh_problem *problem, const void *state) {
    const int rows = connects_rows(problem);
    const int cols = connects_cols(problem);
    const int connect = connects_length(problem);
    const uint32_t cells = UINT32_MAX >> (32 - rows);
    struct side_columns mine;
    struct side_columns theirs;
    for (int col = 0; col < cols; col++) {
        mine.discs[col] = connects_column(problem, state, CONNECTS_MY_DISCS, col);
        theirs.discs[col] = connects_column(problem, state, CONNECTS_THEIR_DISCS, col);
        mine.usable[col] = cells & ~theirs.discs[col];
        theirs.usable[col] = cells & ~mine.discs[col];
    }
    for (int col = cols; col < cols + QUAD; col++) {
        mine.discs[col] = mine.usable[col] = theirs.discs[col] = theirs.usable[col] = 0;
    }
    /* With a constant, the compiler unrolls the usual game's loops. */
    if (connect == 4) {
        return side_worth(&mine, rows, cols, 4) - side_worth(&theirs, rows, cols, 4);
    }
    return side_worth(&mine, rows, cols, connect) - side_worth(&theirs, rows, cols, connect);
}

/* Both sides' boards of up to 64 bits, side by side. */
typedef uint64_t pair __attribute__((vector_size(2 * sizeof(uint64_t))));

/* The set bits in each 16. */
static inline pair pair_bit_counts(pair both) {
    both -= both >> 1 & 0x5555555555555555;
    both = (both & 0x3333333333333333) + (both >> 2 & 0x3333333333333333);
    both = (both + (both >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return (both + (both >> 8)) & 0x00ff00ff00ff00ff;
}

/* The same worth for S = 4, on a whole board at once. Its spare row ends every line. */
static inline int worth_by_boards(const connects_board *board, const uint64_t *planes) {
    uint64_t cells = 0;
    for (int col = 0; col < board->cols; col++) {
        cells = cells << board->stride | ((1ULL << board->rows) - 1);
    }
    const pair discs = {planes[CONNECTS_MY_DISCS], planes[CONNECTS_THEIR_DISCS]};
    const pair usable = cells & ~(pair){discs[1], discs[0]};
    const int steps[] = {1, board->stride - 1, board->stride, board->stride + 1};
    pair worth = {0};
    for (int i = 0; i < 4; i++) {
        /* A window is two halves of two cells. */
        const int step = steps[i];
        const pair open_half = usable & usable >> step;
        const pair either = discs | discs >> step;
        const pair both = discs & discs >> step;
        const pair open = open_half & open_half >> 2 * step;
        const pair one = either | either >> 2 * step;
        const pair two = both | both >> 2 * step | (either & either >> 2 * step);
        const pair three = (both & either >> 2 * step) | (either & both >> 2 * step);
        worth += pair_bit_counts(open & one) + 3 * pair_bit_counts(open & two) +
                 5 * pair_bit_counts(open & three);
    }
    const uint64_t sum_of_fields = 0x0001000100010001;
    return (int)(worth[0] * sum_of_fields >> 48) - (int)(worth[1] * sum_of_fields >> 48);
}

/* The worth of the mover's open windows, less the other side's. It stays below 500,000. */
static inline int open_windows(const sh_problem *problem, const void *state) {
    const connects_board *board = connects_board_of(problem);
    return board->connect == 4 && board->words == 1 && board->stride < 31
               ? worth_by_boards(board, state)
               : worth_by_columns(problem, state);
}

#endif
