/* An answer in hand, and a draft of a change to it. */
#ifndef PLUGINS_STRATEGIES_ANNEAL_PLAN_H
#define PLUGINS_STRATEGIES_ANNEAL_PLAN_H

#include <solverhost/strategy.h>

/* Moves, with the state and g before each of them and after the last. */
struct line {
    sh_move *moves;
    uint8_t *states;
    sh_cost *g;
    uint32_t length;
    sh_cost cost; /* the final cost of the whole answer */
};

struct plan {
    const sh_problem *problem;
    uint32_t room; /* the most moves in a line */
    struct line kept;
    /* The draft follows the kept line up to `fork`, and holds only what comes after that. */
    struct line draft;
    uint32_t fork;
    bool rejoins;   /* the draft ends in the kept line's state, which goes on from there */
    uint64_t tried; /* moves applied */

    /* Scratch. */
    sh_move *waiting;
    sh_move *legal;
};

/* Returns false if memory runs out. */
bool plan_init(struct plan *plan, sh_host *host, const sh_search *search, uint32_t room);
/* Makes an answer, of at most `room` moves, the kept line. */
void plan_load(struct plan *plan, const sh_move *moves, uint32_t count);

void draft_begin(struct plan *plan, uint32_t fork);
/* Adds a move to the draft, if it is legal and there is room. */
bool draft_play(struct plan *plan, sh_move move);
/* Each ends the draft and sets its cost, if it has reached the kept line's state after as many
 * moves, or a finished state. */
bool draft_rejoin(struct plan *plan);
bool draft_finish(struct plan *plan);
/* Makes an ended draft the kept line. */
void draft_accept(struct plan *plan);

static inline uint8_t *line_state(const struct plan *plan, const struct line *line,
                                  uint32_t index) {
    return line->states + (size_t)index * plan->problem->state_size;
}

static inline const uint8_t *draft_state(const struct plan *plan) {
    const struct line *line = plan->draft.length > plan->fork ? &plan->draft : &plan->kept;
    return line_state(plan, line, plan->draft.length);
}

static inline void draft_undo(struct plan *plan) {
    plan->draft.length--;
}

/* changes.c: drafts a random change. Returns false if it gives no answer. */
bool draft_change(struct plan *plan, sh_random *random);

#endif
