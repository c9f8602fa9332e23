/* What stands in the way: a tighter bound than `weights`, and a guide for beams.
 *
 * A game falls short of the weights' order by w - v for each pair of weight v that goes before one
 * of a greater weight w. Before a pair can go, all the tiles on one of its paths must. So each pair
 * is sure to lose what the lighter tiles on its cheapest path cost it, and these losses add up.
 *
 * The work goes in three stages, and a node that the search will drop anyway skips the later ones.
 */
#include "plugins/heuristics/shisen/blocking/blocking.h"

#include <math.h>

enum option { OPTION_GUIDE };

static const sh_option options[] = {
    [OPTION_GUIDE] = {"guide", SH_OPTION_FLAG, "yes", 0, 0, NULL,
                      "also rank by how deep the tiles lie; only beams gain from it"},
    {0}};

/* Nodes wait here until there are enough to fill the lanes. */
struct queue {
    uint32_t nodes[LANES];
    uint32_t count;
};

struct work {
    const struct blocking *blocking;
    const sh_problem *problem;
    const sh_nodes *parents;
    sh_nodes *nodes;
};

/* Whether the search will keep a node, as its h stands. */
static bool is_wanted(const struct work *work, uint32_t node) {
    const sh_nodes *nodes = work->nodes;
    const sh_cost undoubled = nodes->flags[node] == 0 ? 0 : work->blocking->first_ceiling;
    const sh_cost shortfall = nodes->g[node] + nodes->h[node];
    return shortfall < SH_INFINITE &&
           shortfall + (undoubled > 0 ? undoubled : shortfall) <= nodes->cutoff;
}

static void add_sure_loss(const struct work *work, const struct queue *queue) {
    uint32_t losses[LANES] = {0};
    work->blocking->sure_loss(work->blocking, work->nodes->states, queue->nodes, queue->count,
                              losses);
    for (uint32_t i = 0; i < queue->count; i++) {
        work->nodes->h[queue->nodes[i]] += (sh_cost)losses[i];
    }
}

static void find_stuck_after_move(const struct work *work, const struct queue *queue) {
    stuck_find(work->blocking, work->nodes, queue->nodes, queue->count, true);
}

static void find_stuck_afresh(const struct work *work, const struct queue *queue) {
    stuck_find(work->blocking, work->nodes, queue->nodes, queue->count, false);
}

static void add_burial(const struct work *work, const struct queue *queue) {
    const struct blocking *blocking = work->blocking;
    uint32_t depths[LANES] = {0};
    blocking->burial(blocking, work->nodes->states, queue->nodes, queue->count, depths);
    for (uint32_t i = 0; i < queue->count; i++) {
        const uint32_t node = queue->nodes[i];
        const int pairs =
            shisen_pairs_left(blocking->board, sh_nodes_state(work->nodes, work->problem, node));
        work->nodes->guides[node] += (sh_cost)((float)depths[i] * blocking->burial_points[pairs]);
    }
}

static bool starts_afresh(const struct work *work, uint32_t node) {
    const sh_nodes *parents = work->parents;
    const bool unknown = parents == NULL || parents->flags == NULL ||
                         parents->flags[work->nodes->parents[node]] != 0;
    return unknown && is_wanted(work, node);
}

static bool may_be_spoiled(const struct work *work, uint32_t node) {
    return is_wanted(work, node) && !starts_afresh(work, node) &&
           stuck_could_follow(work->blocking->board,
                              sh_nodes_state(work->nodes, work->problem, node),
                              work->nodes->moves[node]);
}

/* Runs a stage on the nodes that need it, in full lanes. */
static inline __attribute__((always_inline)) void
run_stage(const struct work *work, bool (*needs)(const struct work *, uint32_t),
          void (*stage)(const struct work *, const struct queue *)) {
    struct queue queue = {.count = 0};
    for (uint32_t node = 0, count = work->nodes->count; node < count; node++) {
        queue.nodes[queue.count] = node;
        queue.count += needs(work, node) ? 1 : 0;
        if (queue.count == LANES || (node + 1 == count && queue.count > 0)) {
            stage(work, &queue);
            queue.count = 0;
        }
    }
}

static void estimate(const sh_estimator *estimator, const sh_nodes *parents, sh_nodes *nodes) {
    const struct blocking *blocking = estimator->data;
    const shisen_board *board = blocking->board;
    const struct work work = {blocking, estimator->problem, parents, nodes};
    for (uint32_t i = 0; i < nodes->count; i++) {
        const uint8_t *state = sh_nodes_state(nodes, work.problem, i);
        nodes->h[i] = shisen_shortfall(board, state, shisen_points_in_order(board, state));
        nodes->flags[i] = 0;
    }
    if (blocking->has_listed_kinds) {
        run_stage(&work, is_wanted, add_sure_loss);
    }
    if (board->find_free != NULL) {
        run_stage(&work, starts_afresh, find_stuck_afresh);
        run_stage(&work, may_be_spoiled, find_stuck_after_move);
    }
    if ((estimator->claims & SH_GIVES_GUIDES) != 0) {
        memcpy(nodes->guides, nodes->h, nodes->count * sizeof *nodes->h);
        run_stage(&work, is_wanted, add_burial);
    }
}

static void order_tiles(struct tile_orders *orders, const shisen_board *board) {
    for (int kind = 0; kind < SHISEN_KINDS; kind++) {
        int next = board->first[kind];
        for (int col = 0; col < board->cols; col++) {
            for (int tile = board->first[kind]; tile < board->first[kind + 1]; tile++) {
                orders->by_place[1][tile] = (uint16_t)tile;
                if (shisen_col(board->cells[tile]) == col) {
                    orders->by_place[0][next++] = (uint16_t)tile;
                }
            }
        }
    }
}

static void choose_lanes(struct blocking *blocking, sh_simd simd) {
    lanes_use_plain(blocking);
#if SH_X86
    if (simd == SH_SIMD_AVX512) {
        lanes_use_avx512(blocking);
    } else if (simd == SH_SIMD_AVX2) {
        lanes_use_avx2(blocking);
    }
#else
    (void)simd;
#endif
}

static bool prepare(sh_self *self, const sh_problem *problem, sh_estimator *estimator) {
    const shisen_board *board = shisen_board_of(problem);
    struct blocking *blocking = sh_allocate(self->host, 1, sizeof *blocking);
    if (blocking == NULL || !path_lists_build(&blocking->paths, self->host, board)) {
        return false;
    }
    blocking->board = board;
    blocking->state_size = problem->state_size;
    blocking->first_ceiling = shisen_ceiling(board, problem->start);
    blocking->has_listed_kinds = blocking->paths.entries != NULL;
    order_tiles(&blocking->orders, board);
    choose_lanes(blocking, self->host->simd);
    /* Digging a tile out delays the other pairs, so it costs more while there are more of them. */
    for (int pairs = 0; pairs <= shisen_pairs_left(board, problem->start); pairs++) {
        blocking->burial_points[pairs] = 0.3F * powf((float)pairs / 100, 0.6F);
    }
    estimator->data = blocking;
    estimator->estimate = estimate;
    estimator->claims |=
        SH_GIVES_FLAGS | (self->options[OPTION_GUIDE].integer != 0 ? SH_GIVES_GUIDES : 0);
    return true;
}

static const sh_heuristic heuristic = {.size = sizeof(sh_heuristic), .prepare = prepare};

SH_PLUGIN(.kind = SH_HEURISTIC, .name = "blocking",
          .summary = "the weights' order, less what the tiles in the way are sure to cost",
          .details =
              "It starts from the remaining pairs in falling weight order. For each kind of two or "
              "four tiles, it takes off what is lost because lighter tiles on even the cheapest "
              "path must go first. It also finds tiles that can never go: they score nothing, and "
              "the total cannot double.\n"
              "\n"
              "Its guide, which ranks nodes but never prunes them, also counts how many tiles lie "
              "in each tile's way, and in theirs.",
          .families = SH_PUZZLES, .claims = SH_ADMISSIBLE, .domain = "shisen",
          .layout_version = SHISEN_LAYOUT_VERSION, .options = options, .table = &heuristic);
