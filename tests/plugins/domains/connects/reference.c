/* A second Connect-S, which shares nothing with the plugin. */
#include "reference.h"

#include <stdio.h>

enum { MEMO_SIZE = 1 << 20 };

static struct memo {
    uint64_t hash;
    uint32_t age;
    int16_t value;
    bool visited;
} memos[MEMO_SIZE];
static uint32_t age = 1;
static uint32_t remembered;

bool reference_finished(const struct reference *game) {
    return game->won || game->plies == game->shape.rows * game->shape.cols;
}

bool reference_can_play(const struct reference *game, int col) {
    return !game->won && game->heights[col] < game->shape.rows;
}

bool reference_makes_line(const struct reference *game, int row, int col, char side) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int i = 0; i < 4; i++) {
        int length = 1;
        for (int sign = -1; sign <= 1; sign += 2) {
            int r = row + sign * steps[i][0];
            int c = col + sign * steps[i][1];
            for (; r >= 0 && r < game->shape.rows && c >= 0 && c < game->shape.cols &&
                   game->cells[c][r] == side;
                 r += sign * steps[i][0], c += sign * steps[i][1]) {
                length++;
            }
        }
        if (length >= game->shape.connect) {
            return true;
        }
    }
    return false;
}

static uint64_t disc_hash(int row, int col, int ply) {
    return sh_scramble((uint32_t)(1 + ply % 2 + 2 * row + 64 * col));
}

void reference_play(struct reference *game, int col) {
    const int row = game->heights[col]++;
    game->cells[col][row] = "xo"[game->plies % 2];
    game->hash ^= disc_hash(row, col, game->plies++);
    game->won = reference_makes_line(game, row, col, game->cells[col][row]);
}

void reference_undo(struct reference *game, int col) {
    const int row = --game->heights[col];
    game->cells[col][row] = 0;
    game->hash ^= disc_hash(row, col, --game->plies);
    game->won = false;
}

static bool is_quiet(struct reference *game, int col) {
    reference_play(game, col);
    bool quiet = !game->won;
    for (int reply = 0; quiet && reply < game->shape.cols; reply++) {
        quiet = !reference_can_play(game, reply) ||
                !reference_makes_line(game, game->heights[reply], reply, "xo"[game->plies % 2]);
    }
    reference_undo(game, col);
    return quiet;
}

void reference_random_once(struct reference *game, struct shape shape, int empties,
                           sh_random *random) {
    *game = (struct reference){.shape = shape};
    size_t length = 0;
    snprintf(game->moves, sizeof game->moves, "start");
    while (shape.rows * shape.cols - game->plies > empties && !game->won) {
        int col = 0;
        for (int tries = 0;; tries++) {
            col = (int)sh_random_below(random, (uint32_t)shape.cols);
            if (reference_can_play(game, col) && (tries > 4 * shape.cols || is_quiet(game, col))) {
                break;
            }
        }
        reference_play(game, col);
        length += (size_t)snprintf(game->moves + length, sizeof game->moves - length, "%s%d",
                                   length > 0 ? "," : "", col + 1);
    }
}

void reference_random(struct reference *game, struct shape shape, int empties, uint64_t seed) {
    sh_random random = {seed};
    int tries = 0;
    do {
        reference_random_once(game, shape, empties, &random);
    } while (game->won && ++tries < 30);
}

static struct memo *find_memo(uint64_t hash) {
    size_t at = hash % MEMO_SIZE;
    while (memos[at].age == age && memos[at].hash != hash) {
        at = (at + 1) % MEMO_SIZE;
    }
    return &memos[at];
}

int reference_value(struct reference *game) {
    const int cells = game->shape.rows * game->shape.cols;
    if (find_memo(game->hash)->age == age) {
        return find_memo(game->hash)->value;
    }
    int best = game->won ? -(1 + (cells - game->plies) / 2) : game->plies == cells ? 0 : -cells;
    for (int col = 0; col < game->shape.cols; col++) {
        if (reference_can_play(game, col)) {
            reference_play(game, col);
            const int value = -reference_value(game);
            reference_undo(game, col);
            best = value > best ? value : best;
        }
    }
    assert_true(++remembered < MEMO_SIZE);
    *find_memo(game->hash) = (struct memo){game->hash, age, (int16_t)best, false};
    return best;
}

bool reference_first_visit(const struct reference *game) {
    struct memo *memo = find_memo(game->hash);
    const bool first = !memo->visited;
    memo->visited = true;
    return first;
}

void reference_forget(void) {
    age++;
    remembered = 0;
}

struct fixture *open_shape(struct shape shape, const char *bits, sh_simd simd) {
    char domain[100];
    snprintf(domain, sizeof domain, "connects(rows=%d, cols=%d, connect=%d, bits=%s)", shape.rows,
             shape.cols, shape.connect, bits);
    return fixture_open(domain, simd);
}
