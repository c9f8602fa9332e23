/* Most positions in a proof are lopsided: nearly any good move reaches beta, and the best to try is
 * the one with the smallest proof. That shrinks with the margin by which the move clears beta, and
 * with the replies that it leaves. A rank is about minus the logarithm of that size, in grains.
 *
 * The further the end of the game, the more a wrong choice costs, and the deeper the guide looks.
 */
#include "guide.h"

#include <math.h>

/* Plies, for the children's `remaining` and for searches. */
enum { FIRST_REFINED = 13, FIRST_SEARCHED = 14, DEEPEST = 16, GUESS_DEEPER_BY = 3 };

/* Grains. */
enum {
    SURE_MARGIN = 96,     /* above the target, a search need not tell more */
    HOPELESS_MARGIN = 64, /* below it, every move will fail in any order */
    HOPELESS_A_PLY = 8,
    CLEAR_LEAD = 48, /* in rank, that no search is likely to overturn */
    CLEAR_LEAD_A_PLY = 6
};

/* The weights here and below were fitted to the sizes of real proofs. Each further grain of margin
 * helps less. */
static int32_t merit_of(int32_t margin) {
    return (margin + smaller(margin, 8 * GRAINS_A_STEP) + smaller(margin, 4 * GRAINS_A_STEP)) / 3;
}

/* Relative to others as far from the end. It rises steeply where the proof may well fail. */
static float proof_size(int32_t margin) {
    const int32_t bounded = larger(-6 * GRAINS_A_STEP, smaller(margin, 10 * GRAINS_A_STEP));
    const float size = expf((float)-bounded / (8 * GRAINS_A_STEP));
    const float squared = size * size;
    return size * (1 + 2 * squared * squared);
}

static int32_t depth_for(uint32_t remaining) {
    return remaining < FIRST_SEARCHED
               ? 1
               : smaller(2 + (int32_t)(remaining - FIRST_SEARCHED) * 3 / 4, DEEPEST);
}

/* What a glance at each reply tells of a move. */
struct outlook {
    int32_t value;
    int32_t ease; /* the part of its rank that is not merit */
};

/* A proof must answer every reply, so its size is the sum of theirs. */
static struct outlook weigh_replies(struct foresight *foresight, struct level *level,
                                    uint32_t child, int32_t target) {
    const uint32_t count =
        foresight_expand(foresight, level->deeper, level_state(foresight->walker, level, child));
    const int32_t glance = glance_at(foresight, level, child);
    int32_t worst = count > 0 ? MOST_GRAINS : glance;
    float size = 0.05F;
    for (uint32_t reply = 0; reply < count; reply++) {
        const int32_t left = -glance_at(foresight, level->deeper, reply);
        size += proof_size(left - target);
        worst = smaller(worst, left);
    }
    const int32_t hint = grains_of(level->children.hints[child], foresight->grains_a_hint);
    return (struct outlook){(glance + worst) / 2, 8 + hint * 13 / 16 - (int32_t)(30 * logf(size))};
}

/* A move's rank after a search. A move that falls short of the target matters only if it could
 * beat `best_rank`. */
static int32_t refined_rank(struct foresight *foresight, struct level *level, uint32_t child,
                            int32_t target, int32_t depth, int32_t best_rank) {
    const struct outlook outlook = weigh_replies(foresight, level, child, target);
    const int32_t floor = target + larger(-HOPELESS_MARGIN, smaller(best_rank - outlook.ease, 0));
    int32_t value = outlook.value;
    /* Shallower searches of the same parity leave notes that speed up the last. */
    for (int32_t plies = depth > 4 ? 4 - depth % 2 : depth; depth > 1 && plies <= depth;
         plies += 2) {
        value = foresee_move(foresight, level, child, outlook.value, plies, floor,
                             target + SURE_MARGIN);
    }
    return merit_of((3 * value + outlook.value) / 4 - target) + outlook.ease;
}

/* Searches the candidates that are near enough to the best. */
static void refine_ranks(struct foresight *foresight, struct level *level, uint32_t count,
                         int32_t target, int32_t depth) {
    struct candidate *candidates = level->candidates;
    const int32_t clear_lead = CLEAR_LEAD + CLEAR_LEAD_A_PLY * depth;
    bring_best_forward(candidates, count);
    bring_best_forward(candidates + 1, count - 1);
    if (candidates[0].rank - candidates[1].rank > clear_lead) {
        return;
    }
    int32_t best = -4 * MOST_GRAINS;
    for (uint32_t i = 0; i < count; i++) {
        bring_best_forward(candidates + i, count - i);
        if (i > 1 && best - candidates[i].rank > clear_lead) {
            return;
        }
        candidates[i].rank =
            refined_rank(foresight, level, candidates[i].child, target, depth, best);
        best = larger(best, candidates[i].rank);
    }
}

void guide_rank(struct foresight *foresight, struct level *level, uint32_t count, int32_t beta) {
    const sh_children *children = &level->children;
    const int32_t target = grains_of_value(foresight->walker->game, beta) - GRAINS_A_STEP / 2;
    int32_t widest = -MOST_GRAINS;
    for (uint32_t i = 0; i < count; i++) {
        struct candidate *candidate = &level->candidates[i];
        const int32_t margin = glance_at(foresight, level, candidate->child) - target;
        candidate->rank = merit_of(margin) +
                          grains_of(children->hints[candidate->child], foresight->grains_a_hint);
        widest = larger(widest, margin);
    }
    const int32_t depth = depth_for(children->remaining);
    if (children->remaining >= FIRST_REFINED &&
        -widest <= HOPELESS_MARGIN + HOPELESS_A_PLY * depth &&
        walker_deeper(foresight->walker, level) != NULL) {
        refine_ranks(foresight, level, count, target, depth);
    }
}

bool guess_deeper(struct foresight *foresight, const void *state, struct guess *guess) {
    struct walker *walker = foresight->walker;
    guess->depth++;
    const int32_t grains =
        foresee(foresight, walker->top, state, 0, guess->depth, -MOST_GRAINS, MOST_GRAINS);
    if (walker->halted) {
        return false;
    }
    /* Searches of odd and even depth err in opposite ways. */
    const int32_t mean = guess->depth > 1 ? (grains + guess->grains) / 2 : grains;
    guess->grains = grains;
    guess->value = walker->game->value_step * (int32_t)lrintf((float)mean / GRAINS_A_STEP);
    const uint32_t remaining = walker->top->children.remaining;
    return remaining >= FIRST_REFINED && guess->depth < depth_for(remaining) + GUESS_DEEPER_BY;
}
