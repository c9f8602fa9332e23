/* Every board of up to nine cells with its distance from one of them, by a breadth-first search
 * that shares no code with the plugins. Also what the tile tests need to fill and expand batches.
 */
#ifndef TESTS_NPUZZLE_ATLAS_H
#define TESTS_NPUZZLE_ATLAS_H

#include "tests/support/fixture.h"

#include <solverhost/domains/npuzzle.h>

#include <stdio.h>
#include <stdlib.h>

enum { ATLAS_STATE = 16, ATLAS_RANKS = 362880, UNREACHED = 255 };

struct atlas {
    int rows;
    int cols;
    uint32_t count;
    uint8_t boards[ATLAS_RANKS / 2][ATLAS_STATE]; /* nearest first */
    uint8_t distances[ATLAS_RANKS];               /* by rank */
};

static inline uint32_t board_rank(const uint8_t *tiles, int cells) {
    uint32_t rank = 0;
    for (int i = 0; i < cells; i++) {
        rank *= (uint32_t)(cells - i);
        for (int j = i + 1; j < cells; j++) {
            rank += tiles[j] < tiles[i];
        }
    }
    return rank;
}

static inline int atlas_distance(const struct atlas *atlas, const uint8_t *tiles) {
    return atlas->distances[board_rank(tiles, atlas->rows * atlas->cols)];
}

static inline bool cells_touch(int cols, int first, int second) {
    return abs(first / cols - second / cols) + abs(first % cols - second % cols) == 1;
}

/* The caller frees it. */
static inline struct atlas *atlas_from(int rows, int cols, const uint8_t *origin) {
    const int cells = rows * cols;
    struct atlas *atlas = calloc(1, sizeof *atlas);
    if (atlas == NULL) {
        abort();
    }
    atlas->rows = rows;
    atlas->cols = cols;
    memset(atlas->distances, UNREACHED, sizeof atlas->distances);
    memcpy(atlas->boards[atlas->count++], origin, (size_t)cells);
    atlas->distances[board_rank(origin, cells)] = 0;
    for (uint32_t i = 0; i < atlas->count; i++) {
        const int blank = (int)strlen((const char *)atlas->boards[i]);
        const int distance = atlas_distance(atlas, atlas->boards[i]);
        for (int cell = 0; cell < cells; cell++) {
            if (!cells_touch(cols, blank, cell)) {
                continue;
            }
            uint8_t next[ATLAS_STATE];
            memcpy(next, atlas->boards[i], sizeof next);
            next[blank] = next[cell];
            next[cell] = 0;
            uint8_t *known = &atlas->distances[board_rank(next, cells)];
            if (*known == UNREACHED) {
                *known = (uint8_t)(distance + 1);
                memcpy(atlas->boards[atlas->count++], next, sizeof next);
            }
        }
    }
    return atlas;
}

static inline struct atlas *atlas_of_goal(const sh_problem *problem) {
    const npuzzle *puzzle = npuzzle_of(problem);
    return atlas_from(puzzle->rows, puzzle->cols, puzzle->goal);
}

static inline struct fixture *open_board(int rows, int cols, const char *goal, sh_simd simd) {
    char domain[256];
    snprintf(domain, sizeof domain, "npuzzle(rows=%d, cols=%d, goal=%s)", rows, cols, goal);
    return fixture_open(domain, simd);
}

static inline const sh_problem *load_board(struct fixture *fixture, const uint8_t *tiles,
                                           int cells) {
    char text[4 * NPUZZLE_MOST_CELLS + 1] = "";
    for (int cell = 0, length = 0; cell < cells; cell++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%d ", tiles[cell]);
    }
    return fixture_instance(fixture, text);
}

/* A random walk, a batch at a time: each step expands one child of the step before. */
struct stroll {
    const sh_problem *problem;
    const sh_estimator *estimator; /* or NULL */
    sh_random random;
    sh_nodes batches[2];
    sh_nodes *parents;
    sh_nodes *children;
    uint32_t picked;
};

static inline void stroll_start(struct stroll *stroll, struct fixture *fixture,
                                const sh_problem *problem, const sh_estimator *estimator) {
    *stroll = (struct stroll){.problem = problem, .estimator = estimator, .random = {7}};
    stroll->parents = &stroll->batches[0];
    stroll->children = &stroll->batches[1];
    for (int i = 0; i < 2; i++) {
        if (!sh_nodes_init(&stroll->batches[i], fixture_host(fixture), problem, estimator, 4)) {
            abort();
        }
    }
    sh_nodes_set_root(stroll->children, problem, problem->start);
    if (estimator != NULL) {
        estimator->estimate(estimator, NULL, stroll->children);
    }
}

static inline void stroll_step(struct stroll *stroll, sh_prune prune) {
    sh_nodes *parents = stroll->children;
    stroll->children = stroll->parents;
    stroll->parents = parents;
    stroll->picked = sh_random_below(&stroll->random, parents->count);
    stroll->problem->puzzle->expand(stroll->problem, parents, &stroll->picked, 1, prune,
                                    stroll->children);
    if (stroll->estimator != NULL) {
        stroll->estimator->estimate(stroll->estimator, parents, stroll->children);
    }
}

#endif
