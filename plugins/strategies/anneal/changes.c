/* The neighbours of an answer. They rest on a move meaning the same in every position. */
#include "plugins/strategies/anneal/plan.h"

/* How far a move travels: up to 1, 2, 4, ... places, each range as likely as the next. */
static uint32_t distance(sh_random *random, uint32_t most) {
    enum { RANGES = 6 };
    const uint32_t range = 1U << sh_random_below(random, RANGES);
    return 1 + sh_random_below(random, range < most ? range : most);
}

/* Plays the kept moves from `first` up to `end`, and sets those that are not legal aside. */
static uint32_t follow(struct plan *plan, uint32_t first, uint32_t end, uint32_t waiting) {
    for (uint32_t at = first; at < end; at++) {
        if (!draft_play(plan, plan->kept.moves[at])) {
            plan->waiting[waiting++] = plan->kept.moves[at];
        }
    }
    return waiting;
}

/* One move is played later, and takes along those that need it. */
static bool postpone(struct plan *plan, sh_random *random) {
    const uint32_t from = sh_random_below(random, plan->kept.length - 1);
    const uint32_t to = from + distance(random, plan->kept.length - 1 - from);
    draft_begin(plan, from);
    plan->waiting[0] = plan->kept.moves[from];
    const uint32_t waiting = follow(plan, from + 1, to + 1, 1);
    if (plan->draft.length == from) {
        return false;
    }
    for (uint32_t i = 0; i < waiting; i++) {
        if (!draft_play(plan, plan->waiting[i])) {
            return false;
        }
    }
    return draft_rejoin(plan);
}

/* A run of one to four moves is played earlier. */
static bool advance(struct plan *plan, sh_random *random) {
    const uint32_t from = 1 + sh_random_below(random, plan->kept.length - 1);
    const uint32_t to = from - distance(random, from);
    const uint32_t rest = plan->kept.length - from;
    const uint32_t end = from + 1 + sh_random_below(random, rest < 4 ? rest : 4);
    draft_begin(plan, to);
    for (uint32_t at = from; at < end; at++) {
        if (!draft_play(plan, plan->kept.moves[at])) {
            return false;
        }
    }
    return follow(plan, to, from, 0) == 0 && draft_rejoin(plan);
}

static uint32_t list_legal(struct plan *plan) {
    return plan->problem->rules->moves(plan->problem, draft_state(plan), plan->legal);
}

/* Plays, in place of a kept move, a random one that rules it out. */
static bool play_rival(struct plan *plan, sh_move kept, sh_random *random) {
    for (uint32_t count = list_legal(plan); count > 0; count--) {
        const uint32_t choice = sh_random_below(random, count);
        const sh_move move = plan->legal[choice];
        plan->legal[choice] = plan->legal[count - 1];
        if (move != kept && draft_play(plan, move)) {
            if (!draft_play(plan, kept)) {
                return true;
            }
            draft_undo(plan);
            draft_undo(plan);
        }
    }
    return false;
}

/* One move gives way to a rival. The first later move that this spoils gives way to one that leads
 * back to the kept line. */
static bool exchange(struct plan *plan, sh_random *random) {
    const struct line *kept = &plan->kept;
    uint32_t at = sh_random_below(random, kept->length - 1);
    draft_begin(plan, at);
    if (!play_rival(plan, kept->moves[at], random)) {
        return false;
    }
    do {
        at++;
    } while (at < kept->length && draft_play(plan, kept->moves[at]));
    for (uint32_t i = 0, count = list_legal(plan); i < count; i++) {
        if (draft_play(plan, plan->legal[i])) {
            if (draft_rejoin(plan)) {
                return true;
            }
            draft_undo(plan);
        }
    }
    return false;
}

/* A random move is put in, the kept moves follow where they still can, and random ones finish. This
 * is the only change that can lead to another final state. */
static bool regrow(struct plan *plan, sh_random *random) {
    const uint32_t from = sh_random_below(random, plan->kept.length);
    draft_begin(plan, from);
    for (bool first = true; !draft_finish(plan); first = false) {
        const uint32_t count = list_legal(plan);
        if (count == 0 || !draft_play(plan, plan->legal[sh_random_below(random, count)])) {
            return false;
        }
        if (first) {
            follow(plan, from, plan->kept.length, 0);
        }
    }
    return true;
}

/* The changes that list legal moves cost many times as much as the others, so they are rarer. */
bool draft_change(struct plan *plan, sh_random *random) {
    const uint32_t lot = sh_random_below(random, 256);
    if (lot == 0 || plan->kept.length < 2) {
        return regrow(plan, random);
    }
    if (lot <= 16) {
        return exchange(plan, random);
    }
    return lot % 2 == 0 ? postpone(plan, random) : advance(plan, random);
}
