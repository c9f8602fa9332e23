/* Shisen-Sho a second time, as plainly as possible: paths by walking, scores by trying everything.
 * It shares nothing with the plugin. */
#ifndef TESTS_PLUGINS_DOMAINS_SHISEN_REFERENCE_H
#define TESTS_PLUGINS_DOMAINS_SHISEN_REFERENCE_H

#include "tests/support/fixture.h"

#include <stdio.h>
#include <stdlib.h>

#define GRID_SIDE 32
#define GRID_EMPTY 0
#define GRID_KINDS 12
#define NO_ANSWER (-1)

static const struct {
    const char *name;
    int weight;
} grid_kinds[GRID_KINDS + 1] = {
    {".", 0},       {"char1", 1},       {"char9", 1},      {"circle1", 2},      {"circle9", 2},
    {"bamboo1", 3}, {"bamboo9", 3},     {"red-dragon", 4}, {"green-dragon", 4}, {"mum", 5},
    {"plum", 5},    {"autumn-tree", 6}, {"spring-tree", 6}};

struct grid {
    int rows;
    int cols;
    uint8_t cells[GRID_SIDE * GRID_SIDE]; /* in reading order */
};

/* Groups of `group` tiles of random kinds, then `holes` cells emptied anywhere, which may leave
 * tiles without a partner. */
static inline struct grid grid_deal(sh_random *random, int rows, int cols, int group, int holes) {
    struct grid grid = {rows, cols, {0}};
    const uint32_t cells = (uint32_t)(rows * cols);
    const uint32_t first_kind = sh_random_below(random, GRID_KINDS);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint32_t other = sh_random_below(random, cell + 1);
        grid.cells[cell] = grid.cells[other];
        grid.cells[other] = (uint8_t)(1 + (first_kind + cell / (uint32_t)group * 5) % GRID_KINDS);
    }
    for (int hole = 0; hole < holes; hole++) {
        grid.cells[sh_random_below(random, cells)] = GRID_EMPTY;
    }
    return grid;
}

/* Boards that exhaustive search can do: in twos, fours and sixes, some with holes and odd tiles. */
static inline struct grid grid_small(uint64_t seed) {
    static const int shapes[][2] = {{3, 4}, {4, 4}, {2, 7}, {4, 5}, {6, 3}, {1, 8}, {4, 4}};
    static const int groups[] = {4, 2, 4, 4, 6};
    sh_random random = {seed};
    return grid_deal(&random, shapes[seed % 7][0], shapes[seed % 7][1], groups[seed % 5],
                     seed % 3 == 0 ? 1 + (int)(seed % 4) : 0);
}

/* It lasts until the next call. */
static inline const char *grid_text(const struct grid *grid) {
    static char text[GRID_SIDE * GRID_SIDE * 16];
    char *end = text;
    for (int cell = 0; cell < grid->rows * grid->cols; cell++) {
        end += sprintf(end, "%s%c", grid_kinds[grid->cells[cell]].name,
                       (cell + 1) % grid->cols == 0 ? '\n' : ' ');
    }
    return text;
}

/* Walks straight on from a cell, and tries a turn at each step while segments are left. */
static inline bool grid_walks(const struct grid *grid, int row, int col, int way, int segments,
                              int goal) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (;;) {
        row += steps[way][0];
        col += steps[way][1];
        if (row < -1 || row > grid->rows || col < -1 || col > grid->cols) {
            return false;
        }
        const bool inside = row >= 0 && row < grid->rows && col >= 0 && col < grid->cols;
        if (inside && grid->cells[row * grid->cols + col] != GRID_EMPTY) {
            return row * grid->cols + col == goal;
        }
        if (segments > 1 && (grid_walks(grid, row, col, (way + 1) % 4, segments - 1, goal) ||
                             grid_walks(grid, row, col, (way + 3) % 4, segments - 1, goal))) {
            return true;
        }
    }
}

static inline bool grid_can_remove(const struct grid *grid, int a, int b) {
    if (a == b || grid->cells[a] == GRID_EMPTY || grid->cells[a] != grid->cells[b]) {
        return false;
    }
    const div_t start = div(a, grid->cols);
    for (int way = 0; way < 4; way++) {
        if (grid_walks(grid, start.quot, start.rem, way, 3, b)) {
            return true;
        }
    }
    return false;
}

/* The most points still to be had, before doubling: in any game, and in one that clears. */
struct outcome {
    int any;
    int clearing; /* or NO_ANSWER */
};

/* Outcomes by the set of cells that hold tiles, for one deal of up to 32 cells. */
#define GRID_MEMO_SLOTS (1U << 16)
struct grid_memo {
    uint32_t keys[GRID_MEMO_SLOTS];
    struct outcome outcomes[GRID_MEMO_SLOTS];
    uint32_t count;
};

static inline uint32_t grid_slot(const struct grid_memo *memo, uint32_t key) {
    uint32_t slot = (uint32_t)sh_scramble(key) % GRID_MEMO_SLOTS;
    while (memo->keys[slot] != 0 && memo->keys[slot] != key) {
        slot = (slot + 1) % GRID_MEMO_SLOTS;
    }
    return slot;
}

static inline int grid_larger(int a, int b) {
    return a > b ? a : b;
}

static inline struct outcome grid_outcome(struct grid *grid, struct grid_memo *memo) {
    const int cells = grid->rows * grid->cols;
    uint32_t key = 0;
    for (int cell = 0; cell < cells; cell++) {
        key |= (uint32_t)(grid->cells[cell] != GRID_EMPTY) << cell;
    }
    if (key == 0) {
        return (struct outcome){0, 0};
    }
    if (memo->keys[grid_slot(memo, key)] == key) {
        return memo->outcomes[grid_slot(memo, key)];
    }
    struct outcome best = {0, NO_ANSWER};
    for (int pair = 0; pair < cells * cells; pair++) {
        const int a = pair / cells;
        const int b = pair % cells;
        if (a < b && grid_can_remove(grid, a, b)) {
            const uint8_t kind = grid->cells[a];
            const int points = grid_kinds[kind].weight * ((__builtin_popcount(key) - 2) / 2);
            grid->cells[a] = grid->cells[b] = GRID_EMPTY;
            const struct outcome rest = grid_outcome(grid, memo);
            grid->cells[a] = grid->cells[b] = kind;
            best.any = grid_larger(best.any, points + rest.any);
            if (rest.clearing != NO_ANSWER) {
                best.clearing = grid_larger(best.clearing, points + rest.clearing);
            }
        }
    }
    assert_true(++memo->count < GRID_MEMO_SLOTS);
    const uint32_t slot = grid_slot(memo, key);
    memo->keys[slot] = key;
    return memo->outcomes[slot] = best;
}

/* The highest score, or NO_ANSWER if the board must be cleared and cannot be. */
static inline int grid_best_score(struct grid grid, bool must_clear) {
    struct grid_memo *memo = calloc(1, sizeof *memo);
    assert_non_null(memo);
    const struct outcome outcome = grid_outcome(&grid, memo);
    free(memo);
    const int doubled = outcome.clearing != NO_ANSWER ? 2 * outcome.clearing : NO_ANSWER;
    return must_clear ? doubled : grid_larger(outcome.any, doubled);
}

#endif
