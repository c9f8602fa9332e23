/* Shisen-Sho as its heuristics see it.
 *
 * A heuristic answers one question: how many points are still to be had from this state, before
 * any doubling? It is admissible if the answer is never too low.
 *
 *     static int estimate(const shisen_board *board, const void *state) {
 *         const int pairs = shisen_pairs_left(board, state);
 *         return SHISEN_HEAVIEST * pairs * (pairs - 1) / 2;
 *     }
 *     SHISEN_HEURISTIC(estimate, "mine", SH_ADMISSIBLE, "every pair at the top weight");
 *
 * Strategies minimise, so underneath a move costs the points by which it falls short of a removal
 * of the top weight, and h is the shortfall still to come. shisen_shortfall converts.
 */
#ifndef SOLVERHOST_DOMAINS_SHISEN_H
#define SOLVERHOST_DOMAINS_SHISEN_H

#include <solverhost/heuristic.h>

#define SHISEN_LAYOUT_VERSION 1U

#define SHISEN_MOST_SIDE 32
#define SHISEN_MOST_CELLS (SHISEN_MOST_SIDE * SHISEN_MOST_SIDE)
#define SHISEN_KINDS 36
#define SHISEN_HOLE SHISEN_KINDS /* the kind of an empty cell */
#define SHISEN_HEAVIEST 6

/* An estimator's flag: no way of playing on clears the board, so the score will not double. */
#define SHISEN_CANNOT_CLEAR 1U

/* A row and a column, from 0. A move is two cells, the earlier in reading order first. */
typedef uint16_t shisen_cell;

/* One deal. It never changes: a state says which of its tiles are still there. */
typedef struct shisen_board shisen_board;
struct shisen_board {
    int rows;
    int cols;
    bool must_clear; /* aim=clear */
    int odd_kinds;   /* with an odd number of tiles, so that one is always left over */
    uint8_t kinds[SHISEN_MOST_SIDE][SHISEN_MOST_SIDE];
    /* Kind k was dealt to cells[first[k]] up to, but not including, cells[first[k + 1]]. */
    uint16_t first[SHISEN_KINDS + 1];
    shisen_cell cells[SHISEN_MOST_CELLS];

    /* Use these through shisen_joined and shisen_open_pairs. */
    bool (*joined)(const shisen_board *board, const void *state, shisen_cell a, shisen_cell b);
    uint32_t (*open_pairs)(const shisen_board *board, const void *state, sh_move *moves,
                           uint32_t room);

    /* For heuristics that look at up to 64 states at once. Slices have a word for each entry of
     * `cells`, with a bit for each state. `slice` sets the bits of the tiles that are there. */
    void (*slice)(const shisen_board *board, const uint8_t *states, const uint32_t *picked,
                  uint32_t count, uint64_t *slices);
    /* Finds which `standing` tiles can be joined, past the others of those, to an identical tile
     * among the `partners`, which include them. NULL if a kind has more than 32 tiles. */
    void (*find_free)(const shisen_board *board, const uint64_t *standing, const uint64_t *partners,
                      uint64_t *free_tiles);
};

static inline const shisen_board *shisen_board_of(const sh_problem *problem) {
    return (const shisen_board *)problem->data;
}

static inline shisen_cell shisen_cell_at(int row, int col) {
    return (shisen_cell)(row << 8 | col);
}

static inline int shisen_row(shisen_cell cell) {
    return cell >> 8;
}

static inline int shisen_col(shisen_cell cell) {
    return cell & 0xff;
}

static inline sh_move shisen_move(shisen_cell a, shisen_cell b) {
    return a < b ? (sh_move)a << 16 | b : (sh_move)b << 16 | a;
}

static inline shisen_cell shisen_move_first(sh_move move) {
    return (shisen_cell)(move >> 16);
}

static inline shisen_cell shisen_move_second(sh_move move) {
    return (shisen_cell)move;
}

/* Kinds run from light to heavy: nine characters, nine circles, nine bamboos, three dragons, four
 * flowers and two seasons. A hole weighs 0. */
static inline int shisen_weight(int kind) {
    static const uint8_t weights[SHISEN_KINDS + 1] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2,
                                                      2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3,
                                                      3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 0};
    return weights[kind];
}

/* The kind that was dealt to a cell, whether or not the tile is still there. */
static inline int shisen_dealt(const shisen_board *board, shisen_cell cell) {
    return board->kinds[shisen_row(cell)][shisen_col(cell)];
}

static inline int shisen_move_weight(const shisen_board *board, sh_move move) {
    return shisen_weight(shisen_dealt(board, shisen_move_first(move)));
}

/* A state is a 64-bit tally, with ten bits for the number of pairs of each weight, and then a
 * 32-bit word for each row, with a bit for each column that still holds a tile. */
#define SHISEN_TALLY_BITS 10

static inline const uint32_t *shisen_rows(const void *state) {
    return (const uint32_t *)state + 2;
}

static inline bool shisen_holds(const void *state, shisen_cell cell) {
    return (shisen_rows(state)[shisen_row(cell)] >> shisen_col(cell) & 1U) != 0;
}

/* The kind of the tile in a cell, or SHISEN_HOLE. */
static inline int shisen_tile(const shisen_board *board, const void *state, int row, int col) {
    return shisen_holds(state, shisen_cell_at(row, col)) ? board->kinds[row][col] : SHISEN_HOLE;
}

/* How many pairs of identical tiles of a weight, from 1 to 6, are left. */
static inline int shisen_pairs_weighing(const void *state, int weight) {
    uint64_t tally = 0;
    memcpy(&tally, state, sizeof tally);
    return (int)(tally >> (weight - 1) * SHISEN_TALLY_BITS & ((1U << SHISEN_TALLY_BITS) - 1));
}

static inline int shisen_tiles_left(const shisen_board *board, const void *state) {
    uint64_t tally = 0;
    memcpy(&tally, state, sizeof tally);
    /* Multiplying by a 1 in each field adds all six up in the last. */
    tally *= 0x4010040100401ULL;
    return 2 * shisen_pairs_weighing(&tally, SHISEN_HEAVIEST) + board->odd_kinds;
}

/* As the score counts them: half the tiles. The next removal earns its weight times this, less 1.
 */
static inline int shisen_pairs_left(const shisen_board *board, const void *state) {
    return shisen_tiles_left(board, state) / 2;
}

/* Whether a path of at most three segments joins two different cells, whatever they hold. */
static inline bool shisen_joined(const shisen_board *board, const void *state, shisen_cell a,
                                 shisen_cell b) {
    return board->joined(board, state, a, b);
}

/* How many pairs can go now. The first `room` of them, heaviest first, are written to `moves`. */
static inline uint32_t shisen_open_pairs(const shisen_board *board, const void *state,
                                         sh_move *moves, uint32_t room) {
    return board->open_pairs(board, state, moves, room);
}

/* The points to be had if every pair had the top weight. No estimate counts as more than this. */
static inline int shisen_ceiling(const shisen_board *board, const void *state) {
    const int pairs = shisen_pairs_left(board, state);
    return SHISEN_HEAVIEST / 2 * pairs * (pairs - 1);
}

/* What the remaining pairs fall short of the ceiling if they go heaviest first. For each weight,
 * the n pairs that are lighter go last, and lose (n - 1) + (n - 2) + ... + 0 between them. */
static inline sh_cost shisen_shortfall_in_order(const shisen_board *board, const void *state) {
    int lighter = board->odd_kinds / 2;
    int twice = lighter * (lighter - 1);
    for (int weight = 1; weight < SHISEN_HEAVIEST; weight++) {
        lighter += shisen_pairs_weighing(state, weight);
        twice += lighter * (lighter - 1);
    }
    return twice / 2;
}

/* The points to be had if nothing stood in the way: the remaining pairs, heaviest first. */
static inline int shisen_points_in_order(const shisen_board *board, const void *state) {
    return shisen_ceiling(board, state) - shisen_shortfall_in_order(board, state);
}

/* Turns points still to be had into h. */
static inline sh_cost shisen_shortfall(const shisen_board *board, const void *state, int points) {
    const int64_t shortfall = (int64_t)shisen_ceiling(board, state) - points;
    if (shortfall < 0) {
        return 0;
    }
    return shortfall < SH_INFINITE / 4 ? (sh_cost)shortfall : SH_INFINITE / 4;
}

/* A whole plugin from `int estimate(const shisen_board *board, const void *state)`, which returns
 * the points still to be had. `claims` is SH_ADMISSIBLE or 0. */
#define SHISEN_HEURISTIC(estimate_points, name, claims, summary)                                   \
    static int shisen_estimate_h(const sh_problem *problem, const void *state) {                   \
        const shisen_board *board = shisen_board_of(problem);                                      \
        return shisen_shortfall(board, state, estimate_points(board, state));                      \
    }                                                                                              \
    SH_PUZZLE_HEURISTIC(shisen_estimate_h, "shisen", SHISEN_LAYOUT_VERSION, name, claims, summary)

#endif
