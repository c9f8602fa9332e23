/* Subgoals for large boards: fill an outer row or column, leave it alone, and go on with the
 * smaller board that is left.
 *
 * A near subgoal is a line's next tile, or its last two, since the last cannot be placed without
 * moving the one before. A far subgoal is the rest of the line, or all of a small enough board.
 * Either is guided by every tile's squared distance, so that the others drift home on the way.
 */
#include "board.h"
#include "plugins/support/tile_sum.h"

enum {
    NEAR_WHOLE_CELLS = 6, /* a board this small is one subgoal */
    FAR_WHOLE_CELLS = 36,
    NEAR_TILE_WEIGHT = 64,
    NEAR_BLANK_WEIGHT = 16,
    FAR_TILE_WEIGHT = 4,
    LEADS = 2
};

/* What a subgoal makes of a tile. */
enum { WANTED = 1, LOCKED = 2, HASHED = 4 };

struct subgoal {
    uint8_t roles[NPUZZLE_MOST_CELLS]; /* by tile */
    uint8_t leads[LEADS];              /* the wanted tiles that the blank should make for */
    int tile_weight;
    int blank_weight;
};

struct memo {
    uint64_t hash;
    tile_sum_memo squared;
    uint16_t distance; /* of the wanted tiles */
    uint8_t lead_cells[LEADS];
};

/* The cells that are not yet locked, but for part of one line. */
struct area {
    int first[2]; /* row and column */
    int length[2];
};

/* Takes a line off the area's longer side, at the end farther from the blank's home. Writes its
 * cells, again from the farther end, and returns how many there are. */
static int peel_line(const npuzzle *puzzle, struct area *area, int *cells) {
    const int home[] = {puzzle->home_row[NPUZZLE_BLANK], puzzle->home_col[NPUZZLE_BLANK]};
    const int across = area->length[0] >= area->length[1] ? 0 : 1;
    const int along = 1 - across;
    bool from_first[2];
    for (int axis = 0; axis < 2; axis++) {
        from_first[axis] = 2 * (home[axis] - area->first[axis]) >= area->length[axis];
    }
    int place[2];
    area->length[across]--;
    place[across] =
        from_first[across] ? area->first[across]++ : area->first[across] + area->length[across];
    for (int i = 0; i < area->length[along]; i++) {
        place[along] = area->first[along] + (from_first[along] ? i : area->length[along] - 1 - i);
        cells[i] = place[0] * puzzle->cols + place[1];
    }
    return area->length[along];
}

static void want_all_but_locked(const npuzzle *puzzle, struct subgoal *subgoal) {
    for (int tile = 1; tile < puzzle->cells; tile++) {
        subgoal->roles[tile] = subgoal->roles[tile] == LOCKED ? LOCKED : WANTED | HASHED;
    }
    subgoal->tile_weight = 0;
    subgoal->blank_weight = 0;
}

/* Locks the tiles that are done, and wants the next. */
static void choose_tiles(const npuzzle *puzzle, const uint8_t *tiles, sh_reach reach,
                         struct subgoal *subgoal) {
    struct area area = {{0, 0}, {puzzle->rows, puzzle->cols}};
    while (area.length[0] * area.length[1] > NEAR_WHOLE_CELLS) {
        const int cells_left = area.length[0] * area.length[1];
        int line[NPUZZLE_MOST_SIDE] = {0};
        const int length = peel_line(puzzle, &area, line);
        int done = 0;
        while (done < length && tiles[line[done]] == puzzle->goal[line[done]]) {
            done++;
        }
        done -= done == length - 1;
        for (int i = 0; i < done; i++) {
            subgoal->roles[puzzle->goal[line[i]]] = LOCKED;
        }
        if (done == length) {
            continue;
        }
        if (reach == SH_REACH_FAR && cells_left <= FAR_WHOLE_CELLS) {
            break;
        }
        const int end = reach == SH_REACH_FAR || done == length - 2 ? length : done + 1;
        for (int i = done; i < end; i++) {
            subgoal->roles[puzzle->goal[line[i]]] = WANTED | HASHED;
        }
        subgoal->leads[0] = puzzle->goal[line[done]];
        subgoal->leads[1] = puzzle->goal[line[end - 1]];
        return;
    }
    want_all_but_locked(puzzle, subgoal);
}

static uint64_t placement_hash(const struct subgoal *subgoal, int tile, int cell) {
    const uint64_t hashed = (subgoal->roles[tile] & HASHED) != 0;
    return sh_scramble((uint64_t)(tile << 8 | cell) + 1) & -hashed;
}

static int cells_apart(const npuzzle *puzzle, int first, int second) {
    return npuzzle_rows_away(puzzle, puzzle->goal[first], second) +
           npuzzle_cols_away(puzzle, puzzle->goal[first], second);
}

/* The blank's way to the first lead, unless that is home, and on to the second. */
static int blank_tour(const npuzzle *puzzle, const struct subgoal *subgoal, struct memo memo) {
    const int blank = (int)(memo.squared & UINT8_MAX);
    const int first =
        memo.lead_cells[0] == puzzle->home[subgoal->leads[0]] ? blank : memo.lead_cells[0];
    return cells_apart(puzzle, blank, first) + cells_apart(puzzle, first, memo.lead_cells[1]);
}

static void describe_afresh(const npuzzle *puzzle, const struct subgoal *subgoal,
                            const uint8_t *tiles, struct memo *memo) {
    *memo = (struct memo){.squared = memo->squared};
    for (int cell = 0; cell < puzzle->cells; cell++) {
        const int tile = tiles[cell];
        memo->hash ^= placement_hash(subgoal, tile, cell);
        memo->distance +=
            (uint16_t)((subgoal->roles[tile] & WANTED) * npuzzle_distance(puzzle, tile, cell));
        for (int lead = 0; lead < LEADS; lead++) {
            memo->lead_cells[lead] =
                tile == subgoal->leads[lead] ? (uint8_t)cell : memo->lead_cells[lead];
        }
    }
}

/* Returns the tile that moved. */
static int describe_child(const npuzzle *puzzle, const struct subgoal *subgoal,
                          const uint8_t *tiles, const struct memo *parent, struct memo *memo) {
    const int to = (int)(parent->squared & UINT8_MAX);
    const int from = (int)(memo->squared & UINT8_MAX);
    const int tile = tiles[to];
    const int change = npuzzle_distance(puzzle, tile, to) - npuzzle_distance(puzzle, tile, from);
    memo->hash = parent->hash ^ placement_hash(subgoal, tile, from) ^
                 placement_hash(subgoal, tile, to) ^ placement_hash(subgoal, NPUZZLE_BLANK, from) ^
                 placement_hash(subgoal, NPUZZLE_BLANK, to);
    memo->distance = (uint16_t)(parent->distance + (subgoal->roles[tile] & WANTED) * change);
    for (int lead = 0; lead < LEADS; lead++) {
        memo->lead_cells[lead] =
            tile == subgoal->leads[lead] ? (uint8_t)to : parent->lead_cells[lead];
    }
    return tile;
}

static struct memo *memo_at(const sh_nodes *nodes, size_t index) {
    return (struct memo *)(void *)(nodes->memos + index * nodes->memo_stride);
}

/* A batch as tile_sum.h wants to see it. */
static sh_nodes squared_part(const sh_nodes *nodes) {
    sh_nodes part = *nodes;
    part.memos += offsetof(struct memo, squared);
    part.h = part.guides;
    return part;
}

static void estimate(const sh_estimator *estimator, const sh_nodes *parents, sh_nodes *nodes) {
    const npuzzle *puzzle = npuzzle_of(estimator->problem);
    const struct subgoal *subgoal = estimator->data;
    const sh_nodes parents_part = squared_part(parents != NULL ? parents : nodes);
    sh_nodes part = squared_part(nodes);
    tile_sum_estimate(estimator->problem, parents != NULL ? &parents_part : NULL, &part,
                      squared_cost, SQUARED_CONFLICT_COST);
    for (uint32_t i = 0; i < part.count; i++) {
        const uint8_t *tiles = sh_nodes_state(nodes, estimator->problem, i);
        struct memo *memo = memo_at(nodes, i);
        int moved = NPUZZLE_BLANK;
        if (parents == NULL) {
            describe_afresh(puzzle, subgoal, tiles, memo);
        } else {
            moved =
                describe_child(puzzle, subgoal, tiles, memo_at(parents, nodes->parents[i]), memo);
        }
        nodes->h[i] = subgoal->roles[moved] == LOCKED ? SH_INFINITE : memo->distance;
        nodes->guides[i] += subgoal->tile_weight * memo->distance;
        if (subgoal->blank_weight != 0) {
            nodes->guides[i] += subgoal->blank_weight * blank_tour(puzzle, subgoal, *memo);
        }
    }
}

bool subgoal_next(const sh_problem *problem, const void *state, sh_reach reach, sh_host *host,
                  sh_estimator *estimator) {
    struct subgoal *subgoal = estimator->data != NULL ? (struct subgoal *)estimator->data
                                                      : sh_allocate(host, 1, sizeof *subgoal);
    if (subgoal == NULL) {
        return false;
    }
    const bool near = reach == SH_REACH_NEAR;
    *subgoal = (struct subgoal){.tile_weight = near ? NEAR_TILE_WEIGHT : FAR_TILE_WEIGHT,
                                .blank_weight = near ? NEAR_BLANK_WEIGHT : 0};
    memset(subgoal->roles, near ? 0 : HASHED, sizeof subgoal->roles);
    subgoal->roles[NPUZZLE_BLANK] = HASHED;
    choose_tiles(npuzzle_of(problem), state, reach, subgoal);
    *estimator = (sh_estimator){.size = sizeof *estimator,
                                .claims = SH_GIVES_GUIDES,
                                .problem = problem,
                                .data = subgoal,
                                .estimate = estimate,
                                .memo_size = sizeof(struct memo)};
    return true;
}
