/* Othello positions, as heuristics see them.
 *
 * A set of squares is a 64-bit word. Square (row, column), both from 0, is bit 8 * row + column on
 * every size of board, so a small board is the top left corner of a large one:
 *
 *        a  b  c  d  e  f
 *     1  0  1  2  3  4  5
 *     2  8  9 10 11 12 13 ...
 */
#ifndef SOLVERHOST_DOMAINS_OTHELLO_H
#define SOLVERHOST_DOMAINS_OTHELLO_H

#include <solverhost/heuristic.h>

#define OTHELLO_LAYOUT_VERSION 1U

/* A move is its square, or this. */
#define OTHELLO_PASS 64U

typedef struct othello_board {
    int size; /* 4, 6 or 8 */
    int square_count;
    uint64_t squares;
    uint64_t corners;
    uint64_t sides; /* the first and last columns */
    uint64_t ends;  /* the first and last rows */
} othello_board;

typedef struct othello_state {
    uint64_t mine; /* the discs of the side to move */
    uint64_t theirs;
    uint64_t moves; /* where the side to move may play; with none, it passes or the game is over */
    uint64_t side;  /* 0 if black is to move, 1 if white */
} othello_state;

static inline const othello_board *othello_board_of(const sh_problem *problem) {
    return (const othello_board *)problem->data;
}

static inline uint64_t othello_square(int row, int column) {
    return (uint64_t)1 << (8 * row + column);
}

static inline int othello_count(uint64_t squares) {
    return __builtin_popcountll(squares);
}

static inline uint64_t othello_empty(const othello_board *board, const othello_state *state) {
    return board->squares & ~(state->mine | state->theirs);
}

/* 1 for a disc of the side to move, -1 for one of the other side, 0 for none. */
static inline int othello_at(const othello_state *state, int row, int column) {
    const uint64_t square = othello_square(row, column);
    return ((state->mine & square) != 0) - ((state->theirs & square) != 0);
}

#define OTHELLO_COLUMN_A 0x0101010101010101ULL
#define OTHELLO_COLUMN_H 0x8080808080808080ULL
/* A run of discs kept to these columns cannot wrap from one row into the next. */
#define OTHELLO_INNER_COLUMNS 0x7e7e7e7e7e7e7e7eULL

/* The given squares and all that touch them, which may lie off a small board. */
static inline uint64_t othello_around(uint64_t squares) {
    squares |= (squares & ~OTHELLO_COLUMN_H) << 1 | (squares & ~OTHELLO_COLUMN_A) >> 1;
    return squares | squares << 8 | squares >> 8;
}

/* The squares just past each run of `discs` that starts next to one of `from`, both ways along a
 * line. `step` is 1 for rows, 8 for columns, and 7 or 9 for diagonals. */
static inline uint64_t othello_past_runs(uint64_t from, uint64_t discs, int step) {
    const uint64_t pairs = discs & discs << step;
    uint64_t up = discs & from << step;
    uint64_t down = discs & from >> step;
    up |= discs & up << step;
    down |= discs & down >> step;
    for (int twice = 0; twice < 2; twice++) {
        up |= pairs & up << 2 * step;
        down |= (pairs >> step) & down >> 2 * step;
    }
    return up << step | down >> step;
}

/* Where the owner of `own` could play, whoever's turn it is. */
static inline uint64_t othello_moves(const othello_board *board, uint64_t own, uint64_t other) {
    const uint64_t inner = other & OTHELLO_INNER_COLUMNS;
    const uint64_t reached = othello_past_runs(own, inner, 1) | othello_past_runs(own, inner, 7) |
                             othello_past_runs(own, other, 8) | othello_past_runs(own, inner, 9);
    return reached & board->squares & ~(own | other);
}

#if SH_X86
/* The same, for code built for AVX2: a lane for each of the four lines. `squares` is the board's.
 */
SH_TARGET_AVX2 static inline uint64_t othello_moves_avx2(uint64_t squares, uint64_t own,
                                                         uint64_t other) {
    typedef uint64_t lanes __attribute__((vector_size(32)));
    typedef uint64_t two_lanes __attribute__((vector_size(16)));
    const lanes step = {1, 7, 8, 9};
    const lanes inner = {OTHELLO_INNER_COLUMNS, OTHELLO_INNER_COLUMNS, UINT64_MAX,
                         OTHELLO_INNER_COLUMNS};
    const lanes from = {own, own, own, own};
    const lanes discs = inner & other;
    const lanes pairs = discs & discs << step;
    lanes up = discs & from << step;
    lanes down = discs & from >> step;
    up |= discs & up << step;
    down |= discs & down >> step;
    for (int twice = 0; twice < 2; twice++) {
        up |= pairs & up << 2 * step;
        down |= (pairs >> step) & down >> 2 * step;
    }
    const lanes reached = up << step | down >> step;
    const two_lanes low = {reached[0], reached[1]};
    const two_lanes high = {reached[2], reached[3]};
    const two_lanes both = low | high;
    return (both[0] | both[1]) & squares & ~(own | other);
}
#endif

/* Every square on a diagonal through one of `squares`. `step` is 9 or 7, and `leaving` is the
 * column from which that step would wrap. */
static inline uint64_t othello_diagonals(uint64_t squares, int step, uint64_t leaving) {
    uint64_t up = squares;
    uint64_t down = squares;
    uint64_t open = ~leaving;
    for (int reach = step; reach < 8 * step; reach *= 2) {
        up |= (up & open) << reach;
        down |= (down >> reach) & open;
        open &= open >> reach;
    }
    return up | down;
}

/* Those of `own` that are sure never to be flipped; there may be more. A disc is safe along a line
 * if the line is full, or if the rim or a stable disc of its own colour is next to it there. */
static inline uint64_t othello_stable(const othello_board *board, uint64_t own, uint64_t other) {
    const uint64_t empty = board->squares & ~(own | other);
    const uint64_t rim = board->sides | board->ends;
    uint64_t rows = empty | empty >> 4;
    rows |= rows >> 2;
    rows = ((rows | rows >> 1) & OTHELLO_COLUMN_A) * 0xff;
    uint64_t columns = empty | empty >> 32;
    columns |= columns >> 16;
    columns = ((columns | columns >> 8) & 0xff) * OTHELLO_COLUMN_A;
    const uint64_t across = ~rows | board->sides;
    const uint64_t down = ~columns | board->ends;
    const uint64_t falling = ~othello_diagonals(empty, 9, OTHELLO_COLUMN_H) | rim;
    const uint64_t rising = ~othello_diagonals(empty, 7, OTHELLO_COLUMN_A) | rim;

    /* A shift that wraps lands on the rim, where that line is safe already. */
    uint64_t stable = own & across & down & falling & rising;
    for (uint64_t before = 0; stable != before;) {
        before = stable;
        stable = own & (across | stable << 1 | stable >> 1) & (down | stable << 8 | stable >> 8) &
                 (falling | stable << 9 | stable >> 9) & (rising | stable << 7 | stable >> 7);
    }
    return stable;
}

/* A whole heuristic from `int evaluate(const othello_board *board, const othello_state *state)`,
 * which scores a position for the side to move. */
#define OTHELLO_HEURISTIC(evaluate, name, summary)                                                 \
    static int othello_evaluate_state(const sh_problem *problem, const void *state) {              \
        return evaluate(othello_board_of(problem), (const othello_state *)state);                  \
    }                                                                                              \
    SH_GAME_HEURISTIC(othello_evaluate_state, "othello", OTHELLO_LAYOUT_VERSION, name, summary)

#endif
