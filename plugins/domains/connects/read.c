/* Reading an instance that is a list of moves, and a person's move. Grids are in read_grid.c. */
#include "board.h"

#include <ctype.h>

enum { MOST_DIGIT_COLUMNS = 9 };

/* A game being replayed from a row of moves. */
struct replay {
    const sh_problem *problem;
    sh_reader *reader;
    uint32_t line;
    int moves;
    void *state;
};

static bool play_column(struct replay *replay, int64_t column) {
    const sh_problem *problem = replay->problem;
    const int cols = connects_cols(problem);
    const int move = ++replay->moves;
    if (column < 1) {
        return sh_refuse(replay->reader, replay->line,
                         "move %d is column %lld, but columns count from 1; add 1 to every move",
                         move, (long long)column);
    }
    if (column > cols) {
        return sh_refuse(replay->reader, replay->line,
                         "move %d, column %lld is out of range: the board has %d column%s; "
                         "connects(cols=N) sets another width",
                         move, (long long)column, cols, cols == 1 ? "" : "s");
    }
    if (rules_has_line(problem, replay->state, CONNECTS_THEIR_DISCS)) {
        return sh_refuse(replay->reader, replay->line,
                         "move %d, column %lld comes after the game is over: %c won with move %d; "
                         "end the moves there",
                         move, (long long)column, "xo"[move % 2], move - 1);
    }
    if (connects_height(problem, replay->state, (int)column - 1) == connects_rows(problem)) {
        return sh_refuse(replay->reader, replay->line,
                         "move %d, column %lld is full: it holds %d disc%s; connects(rows=N) sets "
                         "another height",
                         move, (long long)column, connects_rows(problem),
                         connects_rows(problem) == 1 ? "" : "s");
    }
    struct any_state next;
    rules_drop(problem, replay->state, (int)column - 1, &next);
    memcpy(replay->state, &next, problem->state_size);
    return true;
}

static bool play_cell(struct replay *replay, const char *cell) {
    int64_t column = 0;
    if (!sh_cell_integer(cell, &column)) {
        return sh_refuse(replay->reader, replay->line,
                         "move %d, \"%.40s\" is not a column; write numbers from 1 to %d",
                         replay->moves + 1, cell, connects_cols(replay->problem));
    }
    return play_column(replay, column);
}

static bool is_column(const sh_problem *problem, const char *cell) {
    int64_t column = 0;
    return sh_cell_integer(cell, &column) && column >= 1 && column <= connects_cols(problem);
}

/* A whole game in one cell: `start`, or a digit for each move. */
static bool play_word(struct replay *replay, const char *cell) {
    const int cols = connects_cols(replay->problem);
    const size_t digits = strspn(cell, "0123456789");
    if (sh_cell_is(cell, "start")) {
        return true;
    }
    if (digits == 0) {
        return sh_refuse(replay->reader, replay->line,
                         "\"%.40s\" is not a position; write start, moves such as 4453 or 4,4,5,3, "
                         "or a grid of x, o and .",
                         cell);
    }
    if (cols > MOST_DIGIT_COLUMNS && digits > 1 && !is_column(replay->problem, cell)) {
        return sh_refuse(replay->reader, replay->line,
                         "\"%.40s\" is no column from 1 to %d; on a board this wide, put commas "
                         "between the moves: 4,10,3",
                         cell, cols);
    }
    if (cols > MOST_DIGIT_COLUMNS) {
        return play_cell(replay, cell);
    }
    for (size_t i = 0; i < digits; i++) {
        if (!play_column(replay, cell[i] - '0')) {
            return false;
        }
    }
    /* A spreadsheet may have made the digits a decimal. */
    return cell[digits] == '\0' || strcmp(cell + digits, ".0") == 0 ||
           play_cell(replay, cell + digits);
}

static bool read_expected(const struct replay *replay, const char *cell, sh_instance *instance) {
    instance->has_expected = true;
    return sh_cell_integer(cell, &instance->expected) ||
           sh_refuse(replay->reader, replay->line,
                     "\"%.40s\" follows the moves, but is not a value; write a whole number", cell);
}

static bool read_moves(struct replay *replay, const sh_row *row, sh_instance *instance) {
    uint32_t count = row->count;
    while (count > 0 && row->cells[count - 1][0] == '\0') {
        count--;
    }
    const char *const *cells = row->cells;
    const bool listed = (row->flags & (SH_ROW_COMMAS | SH_ROW_ENCLOSED)) != 0;
    const bool two_columns =
        count == 2 && is_column(replay->problem, cells[0]) && is_column(replay->problem, cells[1]);
    if (two_columns && !listed && replay->reader->typed) {
        return sh_refuse(replay->reader, row->line,
                         "\"%s %s\" is ambiguous: two moves, or one move and its expected value; "
                         "for two moves write %s,%s",
                         cells[0], cells[1], cells[0], cells[1]);
    }
    if (count == 1 || (count == 2 && !(listed && is_column(replay->problem, cells[0])))) {
        return play_word(replay, cells[0]) &&
               (count == 1 || read_expected(replay, cells[1], instance));
    }
    const bool valued = count > 2 && (row->flags & SH_ROW_LAST_APART) != 0;
    for (uint32_t i = 0; i < count - valued; i++) {
        if (!play_cell(replay, cells[i])) {
            return false;
        }
    }
    return !valued || read_expected(replay, cells[count - 1], instance);
}

/* An instance is its state. */
bool read_instance(sh_self *self, sh_reader *reader, sh_instance *instance) {
    const sh_problem *problem = &((const struct board *)self->data)->problem;
    void *state = sh_allocate(self->host, 1, problem->state_size);
    if (state == NULL) {
        return false;
    }
    instance->data = state;
    instance->size = problem->state_size;
    const sh_row *row = reader->peek(reader, 0);
    if (is_grid_row(row)) {
        return read_grid(problem, reader, state);
    }
    struct replay replay = {problem, reader, row->line, 0, state};
    if (!read_moves(&replay, row, instance)) {
        return false;
    }
    reader->take(reader, 1);
    return true;
}

bool read_knows(sh_self *self, const char *cell) {
    (void)self;
    const size_t length = strlen(cell);
    return length < 3 || isdigit((unsigned char)cell[0]) || sh_cell_is(cell, "start") ||
           2 * strspn(cell, "xXoO.-_0") >= length || strchr(cell, '.') == cell;
}

size_t read_move(const sh_problem *problem, const void *state, const char *text, sh_move *move,
                 sh_text *why) {
    (void)state;
    const size_t digits = strspn(text, "0123456789");
    if (digits == 0) {
        sh_print(why, "a move is a column, from 1 to %d", connects_cols(problem));
        return 0;
    }
    /* On a narrow board each digit is a move, so 4453 is four of them. */
    const size_t most = connects_cols(problem) > MOST_DIGIT_COLUMNS ? 9 : 1;
    const size_t taken = digits < most ? digits : most;
    sh_move column = 0;
    for (size_t i = 0; i < taken; i++) {
        column = column * 10 + (sh_move)(text[i] - '0');
    }
    *move = column - 1;
    return taken;
}
