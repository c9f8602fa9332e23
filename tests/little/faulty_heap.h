/* What the two faulty domains share: a heap of counters, from which a move takes 1, 2 or 3. */
#ifndef TESTS_LITTLE_FAULTY_HEAP_H
#define TESTS_LITTLE_FAULTY_HEAP_H

#include <solverhost/heuristic.h>

#define HEAP_FAULTS "none|printing|move_text|padding|unlisted|keys|batches|pruning|bounds|declared"
enum { NONE, PRINTING, MOVE_TEXT, PADDING, UNLISTED, KEYS, BATCHES, PRUNING, BOUNDS, DECLARED };

struct heap {
    uint8_t counters;
    uint8_t side;
};

static inline bool has_fault(const sh_problem *problem, int32_t fault) {
    return ((const sh_value *)problem->data)->word == fault;
}

static inline uint8_t counters_of(const void *state) {
    return ((const struct heap *)state)->counters;
}

static inline uint32_t heap_moves(const sh_problem *problem, const void *state, sh_move *moves) {
    const uint32_t most = has_fault(problem, UNLISTED) ? 2 : 3;
    uint32_t count = 0;
    for (; count < most && count < counters_of(state); count++) {
        moves[count] = count + 1;
    }
    return count;
}

static inline sh_cost heap_apply(const sh_problem *problem, const void *state, sh_move move,
                                 void *next, sh_text *why) {
    (void)why;
    struct heap *heap = next;
    if (move < 1 || move > 3 || move > counters_of(state)) {
        return -1;
    }
    heap->counters = (uint8_t)(counters_of(state) - move);
    if (!has_fault(problem, PADDING)) {
        heap->side = problem->game != NULL && ((const struct heap *)state)->side == 0;
    }
    return problem->game != NULL ? 0 : 1 + (has_fault(problem, DECLARED) && move == 3);
}

static inline bool heap_finished(const sh_problem *problem, const void *state) {
    (void)problem;
    return counters_of(state) == 0;
}

static inline void heap_write(const sh_problem *problem, const void *state, const sh_view *view,
                              sh_text *text) {
    const bool slips = has_fault(problem, PRINTING) && view->style == SH_STYLE_INSTANCE;
    sh_print(text, "%d%s", slips ? counters_of(state) % 10 : counters_of(state),
             view->style == SH_STYLE_LINE ? "" : "\n");
}

static inline void heap_write_move(const sh_problem *problem, sh_move move, sh_text *text) {
    sh_print(text, "%u", has_fault(problem, MOVE_TEXT) ? move / 2 : move);
}

static inline bool heap_read(sh_self *self, sh_reader *reader, sh_instance *instance) {
    const sh_row *row = reader->peek(reader, 0);
    int64_t counters = 0;
    if (row->count != 1 || !sh_cell_integer(row->cells[0], &counters) || counters < 0 ||
        counters > 99) {
        return sh_refuse(reader, row->line, "a heap is a number below 100");
    }
    struct heap *heap = sh_allocate(self->host, 1, sizeof *heap);
    if (heap != NULL) {
        heap->counters = (uint8_t)counters;
        *instance = (sh_instance){.data = heap, .size = sizeof *heap};
        reader->take(reader, 1);
    }
    return heap != NULL;
}

static inline void heap_prepare(sh_self *self, const sh_instance *instance, sh_problem *problem) {
    static const sh_rules rules = {.size = sizeof rules,
                                   .moves = heap_moves,
                                   .apply = heap_apply,
                                   .finished = heap_finished,
                                   .write_state = heap_write,
                                   .write_move = heap_write_move};
    problem->data = self->options;
    problem->start = instance->data;
    problem->state_size = sizeof(struct heap);
    problem->most_children = 3;
    problem->rules = &rules;
}

#endif
