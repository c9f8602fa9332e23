/* A second Connect-S, on an array of cells, with minimax that prunes nothing. */
#ifndef TESTS_CONNECTS_REFERENCE_H
#define TESTS_CONNECTS_REFERENCE_H

#include "tests/support/fixture.h"

struct shape {
    int rows;
    int cols;
    int connect;
};

struct reference {
    struct shape shape;
    int plies;
    bool won;
    uint64_t hash;
    int heights[32];
    char cells[32][32]; /* by column; 'x', 'o' or 0 */
    char moves[4096];   /* those of reference_random, as an instance */
};

bool reference_finished(const struct reference *game);
bool reference_can_play(const struct reference *game, int col);
void reference_play(struct reference *game, int col);
void reference_undo(struct reference *game, int col);
/* Whether this side's disc on a cell would be in a line. */
bool reference_makes_line(const struct reference *game, int row, int col, char side);

/* Plays random moves until this many cells are empty. It avoids wins, and moves that allow one,
 * while it can. The game may end sooner. */
void reference_random_once(struct reference *game, struct shape shape, int empties,
                           sh_random *random);
/* The same, tried a few times for a game that does not. */
void reference_random(struct reference *game, struct shape shape, int empties, uint64_t seed);

/* The exact value. Values are remembered until reference_forget. */
int reference_value(struct reference *game);
/* True only the first time that it is asked about a position whose value is known. */
bool reference_first_visit(const struct reference *game);
void reference_forget(void);

struct fixture *open_shape(struct shape shape, const char *bits, sh_simd simd);

#endif
