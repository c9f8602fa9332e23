/* The tables of one board, and the ways in which a state is looked up in them. */
#ifndef PDB_DATABASE_H
#define PDB_DATABASE_H

#include "table.h"

/* A side is a partition of the tiles: the one asked for, or its mirror image. */
#define MOST_SIDES 2
#define IN_GROUP 0x80

/* One group of one side. It sees the board turned so that the group lies as its table's does. */
struct lens {
    _Alignas(32) uint8_t sources[32]; /* by the table's cell: the board's */
    uint8_t labels[32];               /* by tile: IN_GROUP plus its label, or 0 */
    uint8_t targets[32];              /* by the board's cell: the table's */
    const struct directory *directory;
    const uint64_t *bits;
    const struct table *table;
    uint32_t block_words;
    uint8_t side;
    uint8_t group;
};

/* A look-up to be made. */
struct probe {
    const struct lens *lens;
    uint32_t node;
    uint32_t blank; /* on the board */
};

struct database;

/* Finds where each probe's group stands in its node's state. */
typedef void locate_function(const struct database *database, const uint8_t *states,
                             const struct probe *probes, uint32_t count,
                             struct placement *placements);

struct database {
    struct lens lenses[MOST_SIDES][PARTITION_MOST_GROUPS];
    const struct lens *lens_of[MOST_SIDES][PATTERN_MOST_CELLS]; /* by tile */
    struct table tables[PARTITION_MOST_GROUPS];
    int table_count;
    int sides;
    int groups;
    uint32_t state_size;
    bool loaded;
    locate_function *locate;
    npuzzle puzzle;
    struct database *next;
};

/* A node's memo. */
struct memo {
    uint32_t residues[MOST_SIDES]; /* the low two bits of each group's distance */
    uint16_t sums[MOST_SIDES];
    uint32_t blank;
};

/* database.c. Both return false after sh_fail. */
/* Works out the tables for database->puzzle, and refuses any that cannot fit in memory. */
bool database_plan(struct database *database, sh_host *host, const struct partition *partition,
                   bool reflect);
bool database_load(struct database *database, sh_host *host);

/* estimate.c */
void database_estimate(const sh_estimator *estimator, const sh_nodes *parents, sh_nodes *nodes);
locate_function locate_plain;

/* locate_vector.c */
locate_function *locate_choose(sh_simd simd);

#endif
