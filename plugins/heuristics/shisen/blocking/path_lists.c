/* Lists, once for each deal, which lighter tiles lie on each path of each pair.
 *
 * Kinds with an odd tile are left out, since that tile may be the one that never goes. A path that
 * needs all that another does is left out too: it is never the cheaper.
 */
#include "plugins/heuristics/shisen/blocking/blocking.h"

#define MOST_PATHS (2 * (SHISEN_MOST_SIDE + 2))

/* For each kind, the first two of its tiles that lie on a path. */
struct path {
    uint16_t tiles[SHISEN_KINDS][2];
    uint64_t kinds;
};

struct builder {
    struct path_lists *lists;
    const shisen_board *board;
    uint16_t tile_at[SHISEN_MOST_SIDE][SHISEN_MOST_SIDE];
    uint32_t count; /* of entries */
};

/* Adds the cells of a straight run, both ends included, that hold tiles lighter than `weight`. */
static void add_run(const struct builder *builder, struct path *path, int weight, int row, int col,
                    int to_row, int to_col) {
    const shisen_board *board = builder->board;
    for (;; row += (to_row > row) - (to_row < row), col += (to_col > col) - (to_col < col)) {
        const bool inside = row >= 0 && row < board->rows && col >= 0 && col < board->cols;
        const int kind = inside ? board->kinds[row][col] : SHISEN_HOLE;
        if (kind != SHISEN_HOLE && shisen_weight(kind) < weight &&
            kind_size(board, kind) % 2 == 0) {
            const uint16_t tile = builder->tile_at[row][col];
            uint16_t *tiles = path->tiles[kind];
            if ((path->kinds >> kind & 1) == 0) {
                tiles[0] = tiles[1] = tile;
            } else if (tiles[0] == tiles[1]) {
                tiles[tile > tiles[0]] = tile;
            }
            path->kinds |= (uint64_t)1 << kind;
        }
        if (row == to_row && col == to_col) {
            return;
        }
    }
}

static int find_paths(const struct builder *builder, shisen_cell a, shisen_cell b,
                      struct path *paths) {
    const shisen_board *board = builder->board;
    const int weight = shisen_weight(shisen_dealt(board, a));
    const int ends[2][2] = {{shisen_row(a), shisen_col(a)}, {shisen_row(b), shisen_col(b)}};
    int count = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int line = -1; line <= (axis == 0 ? board->rows : board->cols); line++) {
            int corners[2][2];
            memcpy(corners, ends, sizeof corners);
            corners[0][axis] = corners[1][axis] = line;
            struct path *path = &paths[count++];
            path->kinds = 0;
            add_run(builder, path, weight, ends[0][0], ends[0][1], corners[0][0], corners[0][1]);
            add_run(builder, path, weight, corners[0][0], corners[0][1], corners[1][0],
                    corners[1][1]);
            add_run(builder, path, weight, corners[1][0], corners[1][1], ends[1][0], ends[1][1]);
        }
    }
    return count;
}

static bool needs_all_of(const struct path *path, const struct path *other) {
    if ((other->kinds & ~path->kinds) != 0) {
        return false;
    }
    for (uint64_t rest = other->kinds; rest != 0; rest &= rest - 1) {
        const uint16_t *has = path->tiles[__builtin_ctzll(rest)];
        const uint16_t *needs = other->tiles[__builtin_ctzll(rest)];
        if ((needs[0] != has[0] && needs[0] != has[1]) ||
            (needs[1] != has[0] && needs[1] != has[1])) {
            return false;
        }
    }
    return true;
}

/* Of two paths that need the same, the first stays. */
static bool is_needless(const struct path *paths, int count, int index) {
    for (int other = 0; other < count; other++) {
        if (other != index && needs_all_of(&paths[index], &paths[other]) &&
            (other < index || !needs_all_of(&paths[other], &paths[index]))) {
            return true;
        }
    }
    return false;
}

/* A single tile's removal has the tile's own index. */
static uint16_t removal_index(const struct builder *builder, const uint16_t *tiles) {
    struct path_lists *lists = builder->lists;
    const uint32_t singles = builder->board->first[SHISEN_KINDS];
    if (tiles[0] == tiles[1]) {
        return tiles[0];
    }
    for (uint32_t index = singles; index < lists->removal_count; index++) {
        if (memcmp(lists->removals[index].tiles, tiles, 2 * sizeof *tiles) == 0) {
            return (uint16_t)index;
        }
    }
    if (lists->removal_count == singles + MOST_TWINS) {
        return tiles[0];
    }
    lists->removals[lists->removal_count] =
        (struct removal){{tiles[0], tiles[1]}, lists->removals[tiles[0]].weight};
    return (uint16_t)lists->removal_count++;
}

static bool list_pair(struct builder *builder, sh_host *host, shisen_cell a, shisen_cell b) {
    struct path paths[MOST_PATHS];
    const int count = find_paths(builder, a, b, paths);
    const size_t most = builder->count + 1 + (size_t)count * (SHISEN_KINDS + 1);
    uint16_t *entries = host->resize(host, builder->lists->entries, most * sizeof *entries);
    if (entries == NULL) {
        return false;
    }
    builder->lists->entries = entries;
    uint16_t *listed = &entries[builder->count++];
    *listed = 0;
    for (int index = 0; index < count; index++) {
        if (is_needless(paths, count, index)) {
            continue;
        }
        ++*listed;
        const struct path *path = &paths[index];
        entries[builder->count++] = (uint16_t)__builtin_popcountll(path->kinds);
        for (uint64_t rest = path->kinds; rest != 0; rest &= rest - 1) {
            entries[builder->count++] = removal_index(builder, path->tiles[__builtin_ctzll(rest)]);
        }
    }
    return true;
}

bool path_lists_build(struct path_lists *lists, sh_host *host, const shisen_board *board) {
    struct builder builder = {.lists = lists, .board = board};
    lists->removal_count = board->first[SHISEN_KINDS];
    for (uint16_t tile = 0; tile < board->first[SHISEN_KINDS]; tile++) {
        const shisen_cell cell = board->cells[tile];
        builder.tile_at[shisen_row(cell)][shisen_col(cell)] = tile;
        lists->removals[tile] =
            (struct removal){{tile, tile}, (uint8_t)shisen_weight(shisen_dealt(board, cell))};
    }
    for (int kind = 0; kind < SHISEN_KINDS; kind++) {
        lists->starts[kind] = builder.count;
        for (int b = board->first[kind]; kind_is_listed(board, kind) && b < board->first[kind + 1];
             b++) {
            for (int a = board->first[kind]; a < b; a++) {
                if (!list_pair(&builder, host, board->cells[a], board->cells[b])) {
                    return false;
                }
            }
        }
    }
    return true;
}
