/* Expands a batch of boards of any size, in plain C. expand_vector.c must give the same children.
 *
 * Which moves a board has depends only on the blank's cell and on what its trail forbids, so they
 * are planned ahead for each pair of those.
 */
#include "board.h"

static void expand(const sh_problem *problem, const sh_nodes *parents, const uint32_t *picked,
                   uint32_t count, sh_prune prune, sh_nodes *children) {
    const struct shape *shape = shape_of(problem);
    const struct trail_row *automaton = shape->automata[prune];
    const size_t size = shape->state_size;
    const sh_nodes out = *children;
    uint32_t made = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = picked[i];
        const uint8_t *tiles = parents->states + parent * size;
        const uint32_t blank = (uint32_t)npuzzle_blank(tiles);
        const uint32_t trail = parents->trails[parent];
        const sh_cost g = parents->g[parent] + 1;
        const struct plan *plan = &shape->plans[plan_index(blank, trail)];
        /* A small board is cheaper to write four times than its count is to mispredict. */
        const uint32_t written = size <= 32 ? NPUZZLE_MOVES : plan->count;
        for (uint32_t j = 0; j < written; j++) {
            uint8_t *child = out.states + (made + j) * size;
            if (size == 16) {
                memcpy(child, tiles, 16);
            } else {
                memcpy(child, tiles, size);
            }
            child[blank] = tiles[plan->targets[j]];
            child[plan->targets[j]] = NPUZZLE_BLANK;
        }
        for (uint32_t j = 0; j < NPUZZLE_MOVES; j++) {
            out.moves[made + j] = plan->moves[j];
            out.trails[made + j] = automaton[trail >> TRAIL_ROW_SHIFT].after[plan->moves[j]];
            out.parents[made + j] = parent;
            out.g[made + j] = g;
        }
        made += plan->count;
    }
    children->count = made;
}

bool expand_prepare(struct shape *shape, sh_host *host) {
    const npuzzle *puzzle = &shape->puzzle;
    const size_t plans = plan_index((uint32_t)puzzle->cells, 0);
    shape->plans = host->allocate(host, plans * sizeof *shape->plans, SH_KEPT);
    if (shape->plans == NULL) {
        return false;
    }
    for (int blank = 0; blank < puzzle->cells; blank++) {
        for (uint32_t forbidden = 0; forbidden <= TRAIL_FORBIDDEN; forbidden++) {
            struct plan *plan = &shape->plans[plan_index((uint32_t)blank, forbidden)];
            for (sh_move move = 0; move < NPUZZLE_MOVES; move++) {
                const int target = board_neighbour(puzzle->rows, puzzle->cols, blank, move);
                if (target >= 0 && (forbidden >> move & 1) == 0) {
                    plan->moves[plan->count] = move;
                    plan->targets[plan->count++] = (uint8_t)target;
                }
            }
        }
    }
    shape->hooks.expand = expand;
    return true;
}
