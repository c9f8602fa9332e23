/* Reading a grid of x, o and dots, top row first, and checking that play can have led to it. */
#include "board.h"

#include <ctype.h>

struct grid {
    int rows;
    int cols;
    char cells[CONNECTS_MOST_SIDE][CONNECTS_MOST_SIDE]; /* bottom row first */
    uint32_t lines[CONNECTS_MOST_SIDE];
};

/* A list of moves starts with a digit or is `start`, so even a mistyped grid can be told apart. */
bool is_grid_row(const sh_row *row) {
    for (uint32_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        if (isdigit((unsigned char)cell[0]) && i == 0) {
            return false;
        }
        if (cell[0] != '\0' && 2 * strspn(cell, "xXoO.") >= strlen(cell)) {
            return true;
        }
        if (cell[0] == '.') {
            return true;
        }
    }
    return false;
}

/* A row's symbols may stand apart or together, and an empty cell between commas is a dot. */
static size_t row_width(const sh_row *row) {
    size_t width = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        width += row->cells[i][0] == '\0' ? 1 : strlen(row->cells[i]);
    }
    return width;
}

static bool read_symbols(sh_reader *reader, const sh_row *row, char *symbols, size_t room) {
    size_t col = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i][0] == '\0' ? "." : row->cells[i];
        if (cell[strspn(cell, "xXoO.")] != '\0') {
            return sh_refuse(reader, row->line,
                             "\"%.40s\" does not belong in a grid; write x for the first player, o "
                             "for the second, and . for an empty cell",
                             cell);
        }
        for (; *cell != '\0' && col < room; cell++) {
            symbols[col++] = (char)tolower((unsigned char)*cell);
        }
    }
    return true;
}

/* The grid runs to the end of its block, or to a list of moves. One row stands by itself. */
static int count_rows(sh_reader *reader, int wanted) {
    const uint32_t block = sh_block_rows(reader, wanted == 1 ? 1 : CONNECTS_MOST_SIDE + 1);
    uint32_t rows = 1;
    for (; rows < block; rows++) {
        const sh_row *row = reader->peek(reader, rows);
        if ((int)rows >= wanted && !is_grid_row(row)) {
            break;
        }
    }
    return (int)rows;
}

static bool read_cells(sh_reader *reader, struct grid *grid) {
    const int rows = count_rows(reader, grid->rows);
    const uint32_t line = reader->peek(reader, 0)->line;
    const size_t cols = row_width(reader->peek(reader, 0));
    if (rows > CONNECTS_MOST_SIDE || cols > CONNECTS_MOST_SIDE) {
        return sh_refuse(reader, line,
                         "the grid is past the limit of %d rows and %d columns; if it is several "
                         "grids, put blank lines between them",
                         CONNECTS_MOST_SIDE, CONNECTS_MOST_SIDE);
    }
    for (int i = 0; i < rows; i++) {
        const sh_row *row = reader->peek(reader, (uint32_t)i);
        grid->lines[rows - 1 - i] = row->line;
        if (!read_symbols(reader, row, grid->cells[rows - 1 - i], cols)) {
            return false;
        }
        if (row_width(row) != cols) {
            return sh_refuse(reader, row->line,
                             "this row of the grid has %zu cells, but the first has %zu; write . "
                             "for each empty cell",
                             row_width(row), cols);
        }
    }
    if (rows != grid->rows || (int)cols != grid->cols) {
        return sh_refuse(reader, line,
                         "the grid has %d row%s and %zu column%s, but the board has %d and %d; use "
                         "connects(rows=%d, cols=%zu)",
                         rows, rows == 1 ? "" : "s", cols, cols == 1 ? "" : "s", grid->rows,
                         grid->cols, rows, cols);
    }
    return true;
}

/* Returns the side to move, or 0 after refusing. */
static char check_discs(sh_reader *reader, const struct grid *grid) {
    int crosses = 0;
    int noughts = 0;
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++) {
            const char cell = grid->cells[row][col];
            if (row > 0 && cell != '.' && grid->cells[row - 1][col] == '.') {
                sh_refuse(reader, grid->lines[row],
                          "the %c in column %d is floating: the cell under it is empty; write the "
                          "top row first",
                          cell, col + 1);
                return 0;
            }
            crosses += cell == 'x';
            noughts += cell == 'o';
        }
    }
    if (crosses != noughts && crosses != noughts + 1) {
        sh_refuse(
            reader, grid->lines[grid->rows - 1],
            "impossible disc counts: %d x and %d o; x moves first, so it has as many as o, or "
            "one more",
            crosses, noughts);
        return 0;
    }
    return crosses == noughts ? 'x' : 'o';
}

static void place_discs(const sh_problem *problem, const struct grid *grid, char mover,
                        void *state) {
    memset(state, 0, problem->state_size);
    for (int row = 0; row < grid->rows; row++) {
        for (int col = 0; col < grid->cols; col++) {
            const char cell = grid->cells[row][col];
            if (cell != '.') {
                rules_place(problem, state,
                            cell == mover ? CONNECTS_MY_DISCS : CONNECTS_THEIR_DISCS, row, col);
            }
        }
    }
}

/* Whether the last disc can have made every line: some top disc is part of them all. */
static bool was_just_won(const sh_problem *problem, struct grid *grid, char mover,
                         const void *state) {
    for (int col = 0; col < grid->cols; col++) {
        const int row = connects_height(problem, state, col) - 1;
        if (row >= 0 && grid->cells[row][col] != mover) {
            const char disc = grid->cells[row][col];
            struct any_state before;
            grid->cells[row][col] = '.';
            place_discs(problem, grid, mover, &before);
            grid->cells[row][col] = disc;
            if (!rules_has_line(problem, &before, CONNECTS_THEIR_DISCS)) {
                return true;
            }
        }
    }
    return false;
}

bool read_grid(const sh_problem *problem, sh_reader *reader, void *state) {
    struct grid grid = {.rows = connects_rows(problem), .cols = connects_cols(problem)};
    if (!read_cells(reader, &grid)) {
        return false;
    }
    const char mover = check_discs(reader, &grid);
    if (mover == 0) {
        return false;
    }
    place_discs(problem, &grid, mover, state);
    const bool mover_won = rules_has_line(problem, state, CONNECTS_MY_DISCS);
    if (mover_won || (rules_has_line(problem, state, CONNECTS_THEIR_DISCS) &&
                      !was_just_won(problem, &grid, mover, state))) {
        return sh_refuse(
            reader, grid.lines[grid.rows - 1],
            "play went on after %c had won with %d in a line; take the later discs off",
            (mover == 'x') == mover_won ? 'x' : 'o', connects_length(problem));
    }
    reader->take(reader, (uint32_t)grid.rows);
    return true;
}
