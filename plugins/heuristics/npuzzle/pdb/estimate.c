/* Looks a batch of nodes up in the tables.
 *
 * A move changes one group on each side, so a child needs one bit from each. The look-ups go
 * through each step together, so that their cache misses overlap. The side with the parent's higher
 * sum goes first, and the other is skipped if the child is already beyond the cutoff.
 */
#include "database.h"

enum { CHUNK = 128 };

void locate_plain(const struct database *database, const uint8_t *states,
                  const struct probe *probes, uint32_t count, struct placement *placements) {
    for (uint32_t i = 0; i < count; i++) {
        const struct lens *lens = probes[i].lens;
        const uint8_t *tiles = states + (size_t)probes[i].node * database->state_size;
        uint8_t labels[PATTERN_MOST_TILES + 1] = {0};
        uint32_t found = 0;
        struct placement placement = {0, 0};
        for (int cell = 0; cell < database->puzzle.cells; cell++) {
            const uint8_t label = lens->labels[tiles[lens->sources[cell]]];
            labels[found] = label;
            found += label / IN_GROUP;
            placement.cells |= (cell_set)(label / IN_GROUP) << cell;
        }
        for (int place = 0; place < PATTERN_MOST_TILES; place++) {
            placement.sequence |= (uint32_t)(labels[place] % IN_GROUP) << (place * LABEL_BITS);
        }
        placements[i] = placement;
    }
}

static struct memo *memo_at(const sh_nodes *nodes, size_t index) {
    return (struct memo *)(void *)(nodes->memos + index * nodes->memo_stride);
}

static sh_cost higher_sum(const struct memo *memo) {
    return memo->sums[0] > memo->sums[1] ? memo->sums[0] : memo->sums[1];
}

static void estimate_afresh(const struct database *database, sh_nodes *nodes, uint32_t node) {
    struct memo *memo = memo_at(nodes, node);
    const uint8_t *tiles = nodes->states + (size_t)node * database->state_size;
    *memo = (struct memo){.blank = (uint32_t)npuzzle_blank(tiles)};
    for (int side = 0; side < database->sides; side++) {
        for (int group = 0; group < database->groups; group++) {
            const struct probe probe = {&database->lenses[side][group], node, memo->blank};
            struct placement placement;
            database->locate(database, nodes->states, &probe, 1, &placement);
            const uint32_t distance =
                table_distance(probe.lens->table, placement, probe.lens->targets[probe.blank]);
            memo->sums[side] = (uint16_t)(memo->sums[side] + distance);
            memo->residues[side] |= distance % 4 << (2 * group);
        }
    }
    nodes->h[node] = higher_sum(memo);
}

/* Brings one side of each probe's memo up to date, and sets its h to that side's sum. */
static void run_probes(const struct database *database, const sh_nodes *nodes,
                       const struct probe *probes, uint32_t count) {
    struct placement placements[CHUNK];
    const struct set_entry *sets[CHUNK];
    const uint64_t *words[CHUNK];
    uint32_t orders[CHUNK];
    database->locate(database, nodes->states, probes, count, placements);
    for (uint32_t i = 0; i < count; i++) {
        const struct directory *directory = probes[i].lens->directory;
        sets[i] = directory_set(directory, placements[i].cells);
        orders[i] = directory_order(directory, placements[i].sequence);
        __builtin_prefetch(sets[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct lens *lens = probes[i].lens;
        const size_t block = set_block(sets[i], lens->targets[probes[i].blank]);
        words[i] = lens->bits + block * lens->block_words + orders[i] / 64;
        __builtin_prefetch(words[i]);
    }
    const sh_nodes batch = *nodes;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t side = probes[i].lens->side;
        const uint32_t shift = 2U * probes[i].lens->group;
        struct memo *memo = memo_at(&batch, probes[i].node);
        const uint32_t before = memo->residues[side] >> shift;
        const uint32_t change = 2U * distance_rose(before, *words[i] >> (orders[i] % 64) & 1) - 1;
        memo->residues[side] ^= ((before ^ (before + change)) & 3) << shift;
        memo->sums[side] = (uint16_t)(memo->sums[side] + change);
        batch.h[probes[i].node] = memo->sums[side];
    }
}

static void estimate_children(const struct database *database, const sh_nodes parents,
                              const sh_nodes nodes, uint32_t first, uint32_t count) {
    struct probe probes[CHUNK];
    const struct lens *other_lenses[CHUNK];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = first + i;
        const struct memo *parent = memo_at(&parents, nodes.parents[node]);
        const uint8_t tile = nodes.states[(size_t)node * database->state_size + parent->blank];
        const uint32_t blank = parent->blank + (uint32_t)database->puzzle.step[nodes.moves[node]];
        const int side = parent->sums[1] > parent->sums[0];
        probes[i] = (struct probe){database->lens_of[side][tile], node, blank};
        other_lenses[i] = database->lens_of[1 - side][tile];
        struct memo *memo = memo_at(&nodes, node);
        *memo = *parent;
        memo->blank = blank;
    }
    run_probes(database, &nodes, probes, count);
    if (database->sides == 1) {
        return;
    }
    uint32_t within = 0;
    for (uint32_t i = 0; i < count; i++) {
        probes[within] = (struct probe){other_lenses[i], first + i, probes[i].blank};
        within += nodes.g[first + i] + nodes.h[first + i] <= nodes.cutoff;
    }
    run_probes(database, &nodes, probes, within);
    for (uint32_t i = 0; i < within; i++) {
        nodes.h[probes[i].node] = higher_sum(memo_at(&nodes, probes[i].node));
    }
}

void database_estimate(const sh_estimator *estimator, const sh_nodes *parents, sh_nodes *nodes) {
    const struct database *database = estimator->data;
    if (parents == NULL) {
        for (uint32_t node = 0; node < nodes->count; node++) {
            estimate_afresh(database, nodes, node);
        }
        return;
    }
    for (uint32_t first = 0; first < nodes->count; first += CHUNK) {
        const uint32_t left = nodes->count - first;
        estimate_children(database, *parents, *nodes, first, left < CHUNK ? left : CHUNK);
    }
}
