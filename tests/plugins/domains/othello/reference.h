/* Othello on an array of cells, sharing nothing with the plugin: what its answers are held to. */
#ifndef TESTS_OTHELLO_REFERENCE_H
#define TESTS_OTHELLO_REFERENCE_H

#include <solverhost/domains/othello.h>

/* 1 for the side to move, -1 for the other, 0 for an empty square. */
struct grid {
    int size;
    int cells[8][8];
};

static inline struct grid grid_of(const sh_problem *problem, const void *state) {
    struct grid grid = {.size = othello_board_of(problem)->size};
    for (int i = 0; i < grid.size * grid.size; i++) {
        grid.cells[i / grid.size][i % grid.size] = othello_at(state, i / grid.size, i % grid.size);
    }
    return grid;
}

static inline int grid_at(const struct grid *grid, int row, int column) {
    const bool inside = row >= 0 && row < grid->size && column >= 0 && column < grid->size;
    return inside ? grid->cells[row][column] : 0;
}

static inline int grid_count(const struct grid *grid, int owner) {
    int count = 0;
    for (int i = 0; i < grid->size * grid->size; i++) {
        count += grid->cells[i / grid->size][i % grid->size] == owner;
    }
    return count;
}

static inline struct grid grid_passed(struct grid grid) {
    for (int i = 0; i < 64; i++) {
        grid.cells[i / 8][i % 8] *= -1;
    }
    return grid;
}

/* Plays on a square, if that is legal. */
static inline bool grid_play(const struct grid *grid, int square, struct grid *next) {
    const int row = square / 8;
    const int column = square % 8;
    if (row >= grid->size || column >= grid->size || grid->cells[row][column] != 0) {
        return false;
    }
    *next = *grid;
    for (int way = 0; way < 9; way++) {
        const int down = way / 3 - 1;
        const int right = way % 3 - 1;
        int reach = 1;
        while (grid_at(grid, row + reach * down, column + reach * right) == -1) {
            reach++;
        }
        if (reach > 1 && grid_at(grid, row + reach * down, column + reach * right) == 1) {
            while (reach-- > 0) {
                next->cells[row + reach * down][column + reach * right] = 1;
            }
        }
    }
    const bool legal = next->cells[row][column] == 1;
    *next = grid_passed(*next);
    return legal;
}

static inline uint64_t grid_moves(const struct grid *grid) {
    uint64_t moves = 0;
    for (int square = 0; square < 64; square++) {
        struct grid next;
        moves |= (uint64_t)grid_play(grid, square, &next) << square;
    }
    return moves;
}

static inline bool grid_finished(const struct grid *grid) {
    const struct grid passed = grid_passed(*grid);
    return grid_moves(grid) == 0 && grid_moves(&passed) == 0;
}

static inline int grid_result(const struct grid *grid) {
    const int lead = grid_count(grid, 1) - grid_count(grid, -1);
    return lead + ((lead > 0) - (lead < 0)) * grid_count(grid, 0);
}

/* The value by plain alpha-beta, if it lies within the window. */
static inline int grid_search(const struct grid *grid, int alpha, int beta) {
    bool moved = false;
    for (int square = 0; square < 64 && alpha < beta; square++) {
        struct grid next;
        if (grid_play(grid, square, &next)) {
            const int value = -grid_search(&next, -beta, -alpha);
            alpha = value > alpha ? value : alpha;
            moved = true;
        }
    }
    if (moved) {
        return alpha;
    }
    const struct grid passed = grid_passed(*grid);
    return grid_moves(&passed) == 0 ? grid_result(grid) : -grid_search(&passed, -beta, -alpha);
}

static inline int grid_value(const struct grid *grid) {
    return grid_search(grid, -65, 65);
}

/* An instance of randomly strewn discs, far stranger than play gives. Lopsided ones bring passes,
 * early ends and wipe-outs. `text` has room for 67 bytes. */
static inline void strew_discs(sh_random *random, int size, int empties, char *text) {
    const uint32_t squares = (uint32_t)(size * size);
    const uint32_t black_percent = sh_random_below(random, 101);
    for (uint32_t i = 0; i < squares; i++) {
        text[i] = sh_random_below(random, 100) < black_percent ? 'X' : 'O';
    }
    while (empties > 0) {
        char *cell = &text[sh_random_below(random, squares)];
        empties -= *cell != '-';
        *cell = '-';
    }
    memcpy(text + squares, sh_random_below(random, 2) == 0 ? " X" : " O", 3);
}

#endif
