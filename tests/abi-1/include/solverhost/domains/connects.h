/* Connect-S, as its heuristics see it. The accessors work on a board of any size.
 *
 * Rows count from 0 at the bottom, and columns from 0 at the left. A whole heuristic:
 *
 *     static int evaluate(const sh_problem *problem, const void *state) {
 *         const int middle = connects_cols(problem) / 2;
 *         return connects_cell(problem, state, 0, middle) == CONNECTS_MINE ? 1 : 0;
 *     }
 *     CONNECTS_HEURISTIC(evaluate, "middle", "likes the middle of the bottom row");
 */
#ifndef SOLVERHOST_DOMAINS_CONNECTS_H
#define SOLVERHOST_DOMAINS_CONNECTS_H

#include <solverhost/heuristic.h>

#define CONNECTS_LAYOUT_VERSION 1U
#define CONNECTS_MOST_SIDE 32

/* What problem->data points to. */
typedef struct connects_board {
    int32_t rows;
    int32_t cols;
    int32_t connect;
    /* A state is four planes of `words` 64-bit words. In each, a cell is bit col * stride + row. */
    int32_t stride;
    int32_t words;
} connects_board;

/* "Mine" is the side to move. A side's threats are the empty cells where its disc would make a
 * line, be they playable or not, and its discs that already stand in one. */
typedef enum connects_plane {
    CONNECTS_MY_DISCS,
    CONNECTS_THEIR_DISCS,
    CONNECTS_MY_THREATS,
    CONNECTS_THEIR_THREATS
} connects_plane;

typedef enum connects_owner {
    CONNECTS_THEIRS = -1,
    CONNECTS_EMPTY = 0,
    CONNECTS_MINE = 1
} connects_owner;

static inline const connects_board *connects_board_of(const sh_problem *problem) {
    return (const connects_board *)problem->data;
}

static inline int connects_rows(const sh_problem *problem) {
    return connects_board_of(problem)->rows;
}

static inline int connects_cols(const sh_problem *problem) {
    return connects_board_of(problem)->cols;
}

/* S: how many in a line win. */
static inline int connects_length(const sh_problem *problem) {
    return connects_board_of(problem)->connect;
}

/* One column of a plane, with row r as bit r. */
static inline uint32_t connects_column(const sh_problem *problem, const void *state,
                                       connects_plane plane, int col) {
    const connects_board *board = connects_board_of(problem);
    const uint64_t *words = (const uint64_t *)state + (int)plane * board->words;
    const unsigned first = (unsigned)(col * board->stride);
    uint64_t bits = words[first / 64] >> first % 64;
    if (first % 64 + (unsigned)board->rows > 64) {
        bits |= words[first / 64 + 1] << (64 - first % 64);
    }
    return (uint32_t)(bits & ((1ULL << board->rows) - 1));
}

static inline bool connects_has(const sh_problem *problem, const void *state, connects_plane plane,
                                int row, int col) {
    const connects_board *board = connects_board_of(problem);
    const uint64_t *words = (const uint64_t *)state + (int)plane * board->words;
    const unsigned bit = (unsigned)(col * board->stride + row);
    return (words[bit / 64] >> bit % 64 & 1) != 0;
}

static inline connects_owner connects_cell(const sh_problem *problem, const void *state, int row,
                                           int col) {
    return (connects_owner)((int)connects_has(problem, state, CONNECTS_MY_DISCS, row, col) -
                            (int)connects_has(problem, state, CONNECTS_THEIR_DISCS, row, col));
}

/* How many discs a column holds, which is the row where the next one lands. */
static inline int connects_height(const sh_problem *problem, const void *state, int col) {
    const uint64_t filled = connects_column(problem, state, CONNECTS_MY_DISCS, col) |
                            connects_column(problem, state, CONNECTS_THEIR_DISCS, col);
    return __builtin_ctzll(~filled);
}

/* How many discs the board holds. If even, the side to move is the one that started. */
static inline int connects_plies(const sh_problem *problem, const void *state) {
    const uint64_t *words = (const uint64_t *)state;
    const int count = connects_board_of(problem)->words;
    int plies = 0;
    for (int i = 0; i < count; i++) {
        plies += __builtin_popcountll(words[i] | words[count + i]);
    }
    return plies;
}

/* A whole plugin from `int evaluate(const sh_problem *problem, const void *state)`. */
#define CONNECTS_HEURISTIC(evaluate, name, summary)                                                \
    SH_GAME_HEURISTIC(evaluate, "connects", CONNECTS_LAYOUT_VERSION, name, summary)

#endif
