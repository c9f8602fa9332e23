/* Makes children for strategies, and leaves out those that the best score can do without.
 *
 * A removal never makes another pair illegal, and earlier removals earn more for each unit of
 * weight. Two rules follow, each by moving one removal earlier in a best game:
 *
 * - If no pair is heavier than some kind, and all the tiles of that kind can go now, they go first.
 * - A pair that was open before the last move does not follow it if it is heavier: the other order
 *   scores more. With equal weights both orders score the same, and a tree search needs only one.
 *
 * A node's trail is its last move, or 0 if that was forced and so rules nothing out.
 */
#include "plugins/domains/shisen/parts.h"

static int heaviest_left(const void *state) {
    int weight = SHISEN_HEAVIEST;
    while (weight > 1 && shisen_pairs_weighing(state, weight) == 0) {
        weight--;
    }
    return weight;
}

static int tiles_of_kind(const shisen_board *board, const void *state, int kind) {
    int count = 0;
    for (int tile = board->first[kind]; tile < board->first[kind + 1]; tile++) {
        count += shisen_holds(state, board->cells[tile]);
    }
    return count;
}

static bool share_a_tile(sh_move one, sh_move other) {
    const shisen_cell a = shisen_move_first(one);
    const shisen_cell b = shisen_move_second(one);
    return a == shisen_move_first(other) || a == shisen_move_second(other) ||
           b == shisen_move_first(other) || b == shisen_move_second(other);
}

/* A move of the heaviest weight that takes the last two of its kind, or two of the last four while
 * the other two are open as well. 0 if there is none. `moves` are grouped by kind. */
static sh_move forced_move(const shisen_board *board, const void *state, const sh_move *moves,
                           uint32_t count) {
    const int heaviest = heaviest_left(state);
    for (uint32_t i = 0; i < count && shisen_move_weight(board, moves[i]) == heaviest; i++) {
        const int kind = shisen_dealt(board, shisen_move_first(moves[i]));
        const int tiles = tiles_of_kind(board, state, kind);
        if (tiles == 2) {
            return moves[i];
        }
        for (uint32_t j = i + 1;
             tiles == 4 && j < count && shisen_dealt(board, shisen_move_first(moves[j])) == kind;
             j++) {
            if (!share_a_tile(moves[i], moves[j])) {
                return moves[i];
            }
        }
    }
    return 0;
}

/* Drops the moves that should have come before `last`, and returns how many stay. */
static uint32_t drop_latecomers(const sh_problem *problem, const void *state, sh_move last,
                                bool break_ties, sh_move *moves, uint32_t count) {
    const shisen_board *board = shisen_board_of(problem);
    struct any_state before;
    state_copy(&before, state, problem->state_size);
    const shisen_cell cells[] = {shisen_move_first(last), shisen_move_second(last)};
    for (int i = 0; i < 2; i++) {
        before.rows[shisen_row(cells[i])] |= 1U << shisen_col(cells[i]);
    }
    const int last_weight = shisen_move_weight(board, last);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const sh_move move = moves[i];
        const int weight = shisen_move_weight(board, move);
        const bool earlier =
            weight > last_weight || (break_ties && weight == last_weight && move < last);
        if (!earlier ||
            !paths_joined(board, &before, shisen_move_first(move), shisen_move_second(move))) {
            moves[kept++] = move;
        }
    }
    return kept;
}

void expand_nodes(const sh_problem *problem, const sh_nodes *parents, const uint32_t *picked,
                  uint32_t count, sh_prune prune, sh_nodes *children) {
    const shisen_board *board = shisen_board_of(problem);
    const bool pruning = prune == SH_PRUNE_FULL || prune == SH_PRUNE_DOMINATED;
    uint32_t made = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = picked[i];
        const uint8_t *state = sh_nodes_state(parents, problem, parent);
        sh_move *moves = children->moves + made;
        uint32_t open = paths_open_pairs(board, state, moves, problem->most_children);
        const sh_move forced = pruning ? forced_move(board, state, moves, open) : 0;
        if (forced != 0) {
            moves[0] = forced;
            open = 1;
        } else if (pruning && parents->trails[parent] != 0) {
            open = drop_latecomers(problem, state, parents->trails[parent], prune == SH_PRUNE_FULL,
                                   moves, open);
        }
        const int pairs_after = shisen_pairs_left(board, state) - 1;
        for (const uint32_t end = made + open; made < end; made++) {
            const sh_move move = children->moves[made];
            uint8_t *child = sh_nodes_state(children, problem, made);
            state_copy(child, state, problem->state_size);
            state_remove(board, child, move);
            children->parents[made] = parent;
            children->g[made] = parents->g[parent] + removal_cost(board, move, pairs_after);
            children->trails[made] = forced != 0 ? 0 : move;
        }
    }
    children->count = made;
}
