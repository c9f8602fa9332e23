/* Random boards: uniform among the solvable ones, or a walk from the goal. */
#include "board.h"

#define USUAL_SIDE 3

static void swap_cells(uint8_t *tiles, int first, int second) {
    const uint8_t tile = tiles[first];
    tiles[first] = tiles[second];
    tiles[second] = tile;
}

/* Swapping two tiles pairs each unsolvable board with one solvable board, so the draw is even. */
static void shuffle(struct board *board, sh_random *random) {
    uint8_t goal[NPUZZLE_MOST_CELLS];
    memcpy(goal, board->tiles, sizeof goal);
    for (int cell = board->rows * board->cols - 1; cell > 0; cell--) {
        swap_cells(board->tiles, cell, (int)sh_random_below(random, (uint32_t)cell + 1));
    }
    if (!board_can_reach(board, goal)) {
        const int first = npuzzle_blank(board->tiles) < 2 ? 2 : 0;
        swap_cells(board->tiles, first, first + 1);
    }
}

/* The hashes of the boards that a walk has met. A collision only closes one more way. */
struct visited {
    uint64_t *hashes; /* 0 in a free slot */
    size_t slots;
    size_t count;
};

static bool visit(struct visited *visited, const struct board *board) {
    uint64_t hash = 0;
    for (int cell = 0; cell < board->rows * board->cols; cell++) {
        hash = sh_scramble(hash + board->tiles[cell] + 1);
    }
    hash |= 1;
    size_t slot = (hash >> 1) % visited->slots;
    for (; visited->hashes[slot] != 0; slot = (slot + 1) % visited->slots) {
        if (visited->hashes[slot] == hash) {
            return false;
        }
    }
    visited->hashes[slot] = hash;
    visited->count++;
    return true;
}

/* Moves the blank to a board not met before, if there is one next to this. */
static bool step_somewhere_new(struct board *board, struct visited *visited, sh_random *random) {
    const int blank = npuzzle_blank(board->tiles);
    sh_move untried[] = {NPUZZLE_UP, NPUZZLE_LEFT, NPUZZLE_RIGHT, NPUZZLE_DOWN};
    for (uint32_t left = NPUZZLE_MOVES; left > 0; left--) {
        const uint32_t choice = sh_random_below(random, left);
        const int target = board_neighbour(board->rows, board->cols, blank, untried[choice]);
        untried[choice] = untried[left - 1];
        if (target >= 0) {
            swap_cells(board->tiles, blank, target);
            if (visit(visited, board)) {
                return true;
            }
            swap_cells(board->tiles, blank, target);
        }
    }
    return false;
}

/* Walks without repeating a board, and backs out of dead ends. */
static bool scramble(sh_host *host, struct board *board, int moves, sh_random *random) {
    struct visited visited = {.slots = 8 * (size_t)moves + 1024};
    visited.hashes = sh_allocate(host, visited.slots, sizeof *visited.hashes);
    uint8_t *path = sh_allocate(host, (size_t)moves + 1, 1); /* the blank's cells */
    if (visited.hashes == NULL || path == NULL) {
        return false;
    }
    visit(&visited, board);
    int length = 0;
    while (length < moves && visited.count < visited.slots / 2) {
        path[length] = (uint8_t)npuzzle_blank(board->tiles);
        if (step_somewhere_new(board, &visited, random)) {
            length++;
        } else if (length > 0) {
            swap_cells(board->tiles, path[length], path[length - 1]);
            length--;
        } else {
            break;
        }
    }
    host->release(host, visited.hashes);
    host->release(host, path);
    return length == moves ||
           sh_fail(host,
                   "found no walk of %d moves that never repeats a %dx%d board; lower scramble, or "
                   "leave it out",
                   moves, board->rows, board->cols);
}

bool board_generate(sh_self *self, sh_random *random, sh_text *text) {
    const struct settings *settings = self->data;
    const int side = settings->rows > 0   ? settings->rows
                     : settings->cols > 0 ? settings->cols
                                          : USUAL_SIDE;
    struct board board = {.rows = side, .cols = settings->cols > 0 ? settings->cols : side};
    goal_for(settings, board.rows, board.cols, board.tiles);
    if (settings->scramble < 0) {
        shuffle(&board, random);
    } else if (!scramble(self->host, &board, settings->scramble, random)) {
        return false;
    }
    board_write_line(board.rows, board.cols, board.tiles, text);
    sh_write(text, "\n");
    return true;
}
