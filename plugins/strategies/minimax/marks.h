/* Marks on the positions that threads are searching, so that the others can turn elsewhere.
 * A lost or mistaken mark only costs time. */
#ifndef MINIMAX_MARKS_H
#define MINIMAX_MARKS_H

#include "walker.h"

enum { MARK_COUNT = 1 << 12 };

/* Added to a candidate's rank, these move it past every hint. */
enum { RANK_FAVOURED = 1 << 26, RANK_PUT_OFF = -(1 << 29) };

static inline bool is_marked(const uint64_t *marks, const struct candidate *candidate) {
    return __atomic_load_n(&marks[candidate->hash % MARK_COUNT], __ATOMIC_RELAXED) ==
           candidate->hash;
}

static inline void mark(uint64_t *marks, const struct candidate *candidate) {
    __atomic_store_n(&marks[candidate->hash % MARK_COUNT], candidate->hash, __ATOMIC_RELAXED);
}

static inline void unmark(uint64_t *marks, const struct candidate *candidate) {
    if (is_marked(marks, candidate)) {
        __atomic_store_n(&marks[candidate->hash % MARK_COUNT], 0, __ATOMIC_RELAXED);
    }
}

#endif
