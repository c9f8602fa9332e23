/* Estimates children from their parents. estimate.c and estimate_vector.c each compile this around
 * their own way of reading a board.
 *
 * A move changes one group on each side, so a child needs one bit from each. The look-ups go
 * through each step together, so that their cache misses overlap. The side with the parent's higher
 * sum goes first, and the other is skipped if the child is already beyond the cutoff.
 */
#ifndef PDB_CHILDREN_H
#define PDB_CHILDREN_H

#include "database.h"

#define INLINE static inline __attribute__((always_inline))

enum { CHUNK = 256 };

/* How to read a board. */
struct sight {
    uint32_t (*find_blank)(const uint8_t *tiles);
    locate_function *locate;
    size_t state_size;
};

/* Look-ups under way, as parallel arrays. */
struct probes {
    const struct lens *lenses[CHUNK];
    uint32_t nodes[CHUNK];
    uint32_t blanks[CHUNK]; /* on the board */
    uint32_t sides[CHUNK];  /* of the memo: before the move, and then after it */
};

INLINE struct memo *memo_at(const sh_nodes *nodes, size_t index) {
    return (struct memo *)(void *)(nodes->memos + index * nodes->memo_stride);
}

/* Each step is a short loop of its own, so that the processor has many probes in flight. */
INLINE void run_probes(struct sight sight, const uint8_t *states, struct probes *probes,
                       size_t count) {
    struct placement placements[CHUNK];
    const struct set_entry *sets[CHUNK];
    uint64_t entries[CHUNK];
    for (size_t i = 0; i < count; i++) {
        placements[i] =
            sight.locate(probes->lenses[i], states + probes->nodes[i] * sight.state_size);
    }
    for (size_t i = 0; i < count; i++) {
        const struct lens *lens = probes->lenses[i];
        sets[i] = directory_set(lens->directory, placements[i].cells);
        entries[i] = directory_order(lens->directory, placements[i].sequence) * lens->row_bits;
        __builtin_prefetch(sets[i]);
    }
    for (size_t i = 0; i < count; i++) {
        const struct lens *lens = probes->lenses[i];
        entries[i] += set_column(sets[i], lens->targets[probes->blanks[i]]);
        __builtin_prefetch(&lens->bits[entries[i] / 64]);
    }
    for (size_t i = 0; i < count; i++) {
        const struct lens *lens = probes->lenses[i];
        const uint64_t bit = lens->bits[entries[i] / 64] >> (entries[i] % 64) & 1;
        probes->sides[i] += lens->changes[probes->sides[i] >> lens->shift & 3][bit];
    }
}

INLINE void estimate_chunk(const struct database *database, struct sight sight,
                           const sh_nodes *parents, const sh_nodes *nodes, uint32_t first,
                           uint32_t count) {
    struct probes higher;
    struct probes lower;
    for (size_t i = 0, node = first; i < count; i++, node++) {
        const uint8_t *tiles = nodes->states + node * sight.state_size;
        const struct memo *parent = memo_at(parents, nodes->parents[node]);
        const uint32_t blank = sight.find_blank(tiles);
        const uint8_t tile = tiles[(int)blank - database->puzzle.step[nodes->moves[node]]];
        const size_t side = parent->sides[1] > parent->sides[0];
        higher.lenses[i] = database->lens_of[tile][side];
        lower.lenses[i] = database->lens_of[tile][1 - side];
        higher.sides[i] = parent->sides[side];
        lower.sides[i] = parent->sides[1 - side];
        higher.nodes[i] = (uint32_t)node;
        higher.blanks[i] = blank;
    }
    run_probes(sight, nodes->states, &higher, count);

    size_t within = 0;
    for (size_t i = 0; i < count; i++) {
        nodes->h[first + i] = (sh_cost)(higher.sides[i] >> SUM_SHIFT);
    }
    if (database->sides == 1) {
        for (size_t i = 0; i < count; i++) {
            *memo_at(nodes, first + i) = (struct memo){{higher.sides[i], 0}};
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        lower.nodes[within] = (uint32_t)(first + i);
        within += nodes->g[first + i] + nodes->h[first + i] <= nodes->cutoff;
    }
    for (size_t j = 0; j < within; j++) {
        const size_t i = lower.nodes[j] - first;
        lower.lenses[j] = lower.lenses[i];
        lower.sides[j] = lower.sides[i];
        lower.blanks[j] = higher.blanks[i];
    }
    run_probes(sight, nodes->states, &lower, within);
    for (size_t j = 0; j < within; j++) {
        const size_t node = lower.nodes[j];
        const uint32_t one = lower.sides[j];
        const uint32_t other = higher.sides[node - first];
        struct memo *memo = memo_at(nodes, node);
        memo->sides[lower.lenses[j]->side] = one;
        memo->sides[1 - lower.lenses[j]->side] = other;
        nodes->h[node] = (sh_cost)((one > other ? one : other) >> SUM_SHIFT);
    }
}

/* The body of an `estimate` hook. */
INLINE void estimate_with(struct sight sight, const sh_estimator *estimator,
                          const sh_nodes *parents, sh_nodes *nodes) {
    if (parents == NULL) {
        estimate_afresh(estimator, sight.locate, nodes);
        return;
    }
    /* Copies, which the compiler knows that no store can change. */
    const sh_nodes above = *parents;
    const sh_nodes batch = *nodes;
    for (uint32_t first = 0; first < batch.count; first += CHUNK) {
        const uint32_t left = batch.count - first;
        estimate_chunk(estimator->data, sight, &above, &batch, first, left < CHUNK ? left : CHUNK);
    }
}

#endif
