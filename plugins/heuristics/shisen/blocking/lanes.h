/* The two sums over paths, for 64 states at once: a byte for each state, and no branch on any of
 * them. The loops over bytes are compiled once for each width of vector. */
#ifndef PLUGINS_HEURISTICS_SHISEN_BLOCKING_LANES_H
#define PLUGINS_HEURISTICS_SHISEN_BLOCKING_LANES_H

#include "plugins/heuristics/shisen/blocking/blocking.h"

/* The including file has defined TARGET, `bytes`, as many as its vectors hold, and bytes_least. */
#define KERNEL TARGET static inline __attribute__((always_inline))
#define WIDTH ((uint32_t)sizeof(bytes))

KERNEL bytes bytes_all(int value) {
    return (bytes){0} + (uint8_t)value;
}

/* For each tile, all ones in the states that hold it. */
KERNEL void find_tiles(const struct blocking *blocking, const uint8_t *states,
                       const uint32_t *picked, uint32_t count, bytes *there) {
    const shisen_board *board = blocking->board;
    bytes planes[SHISEN_MOST_SIDE][sizeof(uint32_t)];
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        const uint32_t *rows =
            shisen_rows(states + (size_t)picked[lane < count ? lane : 0] * blocking->state_size);
        uint8_t *plane = (uint8_t *)planes + lane;
        for (int row = 0, last = board->rows; row < last; row++, plane += sizeof *planes) {
            const uint32_t word = rows[row];
            for (uint32_t part = 0; part < sizeof word; part++) {
                plane[part * WIDTH] = (uint8_t)(word >> 8 * part);
            }
        }
    }
    for (int tile = 0, tiles = board->first[SHISEN_KINDS]; tile < tiles; tile++) {
        const int col = shisen_col(board->cells[tile]);
        const bytes bit = bytes_all(1 << col % 8);
        there[tile] = (bytes)((planes[shisen_row(board->cells[tile])][col / 8] & bit) == bit);
    }
}

KERNEL void add_figures(uint32_t *restrict figures, bytes values, uint8_t factor) {
    uint8_t each[WIDTH];
    memcpy(each, &values, sizeof each);
    for (uint32_t lane = 0; lane < WIDTH; lane++) {
        figures[lane] += (uint16_t)(each[lane] * factor);
    }
}

/* --- The sure loss. A path needs at most one removal of each kind, so its toll fits a byte. --- */

/* More than any pair costs, and small enough that two add up within a byte. */
#define UNPAIRED 127

KERNEL bytes cheapest_listed_path(const uint16_t **entries, const bytes *tolls) {
    const uint16_t *entry = *entries;
    bytes least = bytes_all(UNPAIRED);
    for (int paths = *entry++; paths > 0; paths--) {
        bytes toll = {0};
        for (int length = *entry++; length > 0; length--) {
            toll += tolls[*entry++];
        }
        least = bytes_least(least, toll);
    }
    *entries = entry;
    return least;
}

/* The cheapest way to pair a kind's tiles up. Two tiles that are both gone pair for nothing. */
KERNEL bytes cheapest_pairing(const struct blocking *blocking, int kind, const bytes *there,
                              const bytes *tolls) {
    const uint16_t *entries = blocking->paths.entries + blocking->paths.starts[kind];
    const int size = kind_size(blocking->board, kind);
    const bytes *own = there + blocking->board->first[kind];
    bytes pairs[4][4] = {0};
    for (int b = 1; b < size; b++) {
        for (int a = 0; a < b; a++) {
            pairs[a][b] = (cheapest_listed_path(&entries, tolls) & own[a] & own[b]) |
                          ((own[a] ^ own[b]) & bytes_all(UNPAIRED));
        }
    }
    if (size == 2) {
        return pairs[0][1];
    }
    return bytes_least(pairs[0][1] + pairs[2][3],
                       bytes_least(pairs[0][2] + pairs[1][3], pairs[0][3] + pairs[1][2]));
}

KERNEL bool bytes_any(bytes values) {
    uint64_t words[WIDTH / sizeof(uint64_t)];
    memcpy(words, &values, sizeof words);
    uint64_t any = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        any |= words[i];
    }
    return any != 0;
}

KERNEL bool kind_is_there(const shisen_board *board, int kind, const bytes *there) {
    bytes any = {0};
    for (int tile = board->first[kind]; tile < board->first[kind + 1]; tile++) {
        any |= there[tile];
    }
    return bytes_any(any);
}

KERNEL void find_sure_loss(const struct blocking *blocking, const bytes *there, uint32_t *figures) {
    const struct path_lists *paths = &blocking->paths;
    bytes tolls[SHISEN_MOST_CELLS + MOST_TWINS];
    int weight = 0;
    for (int kind = 0; kind < SHISEN_KINDS; kind++) {
        if (!kind_is_listed(blocking->board, kind) ||
            !kind_is_there(blocking->board, kind, there)) {
            continue;
        }
        if (shisen_weight(kind) != weight) {
            weight = shisen_weight(kind);
            for (uint32_t i = 0; i < paths->removal_count; i++) {
                const struct removal *removal = &paths->removals[i];
                tolls[i] = (there[removal->tiles[0]] | there[removal->tiles[1]]) &
                           bytes_all(weight - removal->weight);
            }
        }
        add_figures(figures, cheapest_pairing(blocking, kind, there, tolls), 1);
    }
}

/* --- Burial. A toll is at most 7, so that a whole line and a capped run fit a byte. With a second
 * run a sum can wrap, but only on the widest boards, and then it spoils no more than a guess. ---
 */

enum { LINES = SHISEN_MOST_SIDE + 2, FAR = 31, DEEPEST = FAR - 7 };

/* before[axis][line][place]: the tolls of a line's cells before a place. Axis 0 has rows for
 * lines. Lines and places count from the lane outside the board. */
struct toll_sums {
    bytes before[2][LINES][LINES + 1];
};

KERNEL int place_on(shisen_cell cell, int axis) {
    return 1 + (axis == 0 ? shisen_col(cell) : shisen_row(cell));
}

KERNEL int cell_index(const shisen_board *board, int tile) {
    return shisen_row(board->cells[tile]) * board->cols + shisen_col(board->cells[tile]);
}

KERNEL int side_along(const shisen_board *board, int axis) {
    return 2 + (axis == 0 ? board->cols : board->rows);
}

KERNEL void sum_tolls(const shisen_board *board, const bytes *tolls, struct toll_sums *sums) {
    for (int axis = 0; axis < 2; axis++) {
        const int lines = side_along(board, 1 - axis);
        const int places = side_along(board, axis);
        for (int line = 0; line < lines; line++) {
            bytes sum = {0};
            bytes *before = sums->before[axis][line];
            for (int place = 0; place <= places; place++) {
                before[place] = sum;
                const int row = (axis == 0 ? line : place) - 1;
                const int col = (axis == 0 ? place : line) - 1;
                if (row >= 0 && row < board->rows && col >= 0 && col < board->cols) {
                    sum += tolls[row * board->cols + col];
                }
            }
        }
    }
}

struct end {
    int tile;
    int place;
    int line;
};

/* Lowers each tile's depth to the cheapest path to a partner whose middle lies on a line of one
 * axis. One sweep each way along a line carries the cheapest partner so far. */
KERNEL void sweep_lines(const struct toll_sums *sums, int axis, int lines, int places,
                        const struct end *ends, int count, const bytes *there, bytes *depths) {
    bytes runs[SHISEN_MOST_CELLS];
    for (int line = 0; line < lines; line++) {
        const bytes *before = sums->before[axis][line];
        const bytes whole = before[places];
        bytes carried = whole + bytes_all(FAR);
        for (int i = 0; i < count; i++) {
            const struct end end = ends[i];
            const bytes *across = sums->before[1 - axis][end.place];
            const bytes run = line <= end.line ? across[end.line] - across[line]
                                               : across[line + 1] - across[end.line + 1];
            runs[i] = bytes_least(run | ~there[end.tile], bytes_all(FAR));
            const bytes reached = carried - whole + before[end.place];
            depths[end.tile] = bytes_least(depths[end.tile], reached + runs[i]);
            carried = bytes_least(carried, runs[i] + whole - before[end.place + 1]);
        }
        carried = whole + bytes_all(FAR);
        for (int i = count - 1; i >= 0; i--) {
            const struct end end = ends[i];
            const bytes reached = carried - before[end.place + 1];
            depths[end.tile] = bytes_least(depths[end.tile], reached + runs[i]);
            carried = bytes_least(carried, runs[i] + before[end.place]);
        }
    }
}

/* The toll of each tile's cheapest path to a partner, up to `deepest`, for kinds from `first`. */
KERNEL void find_depths(const struct blocking *blocking, const bytes *there, const bool *anywhere,
                        const bytes *tolls, int first_kind, int deepest, bytes *depths) {
    const shisen_board *board = blocking->board;
    struct toll_sums sums;
    sum_tolls(board, tolls, &sums);
    for (int kind = first_kind; kind < SHISEN_KINDS; kind++) {
        for (int tile = board->first[kind]; tile < board->first[kind + 1]; tile++) {
            depths[tile] = there[tile] & bytes_all(deepest);
        }
        for (int axis = 0; axis < 2; axis++) {
            struct end ends[SHISEN_MOST_CELLS];
            int count = 0;
            for (int i = board->first[kind]; i < board->first[kind + 1]; i++) {
                const int tile = blocking->orders.by_place[axis][i];
                ends[count] = (struct end){tile, place_on(board->cells[tile], axis),
                                           place_on(board->cells[tile], 1 - axis)};
                count += anywhere[tile] ? 1 : 0;
            }
            if (count > 1) {
                sweep_lines(&sums, axis, side_along(board, 1 - axis), side_along(board, axis), ends,
                            count, there, depths);
            }
        }
    }
}

/* Two rounds: first each tile in the way counts 1; then it counts more if it is light, and more if
 * the first round found it buried itself. */
KERNEL void find_burial(const struct blocking *blocking, const bytes *there, uint32_t *figures) {
    const shisen_board *board = blocking->board;
    const int tiles = board->first[SHISEN_KINDS];
    bool anywhere[SHISEN_MOST_CELLS];
    bytes tolls[SHISEN_MOST_CELLS];
    bytes depths[SHISEN_MOST_CELLS];
    memset(tolls, 0, (size_t)(board->rows * board->cols) * sizeof *tolls);
    for (int tile = 0; tile < tiles; tile++) {
        anywhere[tile] = bytes_any(there[tile]);
        tolls[cell_index(board, tile)] = there[tile] & bytes_all(1);
    }
    find_depths(blocking, there, anywhere, tolls, 0, 3, depths);
    for (int tile = 0; tile < tiles; tile++) {
        const int weight = shisen_weight(shisen_dealt(board, board->cells[tile]));
        tolls[cell_index(board, tile)] =
            (there[tile] & bytes_all(weight < 4 ? 5 - weight : 1)) + depths[tile];
    }
    find_depths(blocking, there, anywhere, tolls, 9, DEEPEST, depths);
    for (int tile = board->first[9]; tile < tiles; tile++) {
        const int weight = shisen_weight(shisen_dealt(board, board->cells[tile]));
        /* The first steps down count double: near the surface, a tile soon pays off. */
        add_figures(figures, depths[tile] + bytes_least(depths[tile], bytes_all(10)),
                    (uint8_t)weight);
    }
}

TARGET static void judge_sure_loss(const struct blocking *blocking, const uint8_t *states,
                                   const uint32_t *picked, uint32_t count, uint32_t *figures) {
    bytes there[SHISEN_MOST_CELLS];
    for (uint32_t first = 0; first < count; first += WIDTH) {
        find_tiles(blocking, states, picked + first, count - first, there);
        find_sure_loss(blocking, there, figures + first);
    }
}

TARGET static void judge_burial(const struct blocking *blocking, const uint8_t *states,
                                const uint32_t *picked, uint32_t count, uint32_t *figures) {
    bytes there[SHISEN_MOST_CELLS];
    for (uint32_t first = 0; first < count; first += WIDTH) {
        find_tiles(blocking, states, picked + first, count - first, there);
        find_burial(blocking, there, figures + first);
    }
}

#endif
