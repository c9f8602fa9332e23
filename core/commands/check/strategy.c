/* A strategy's answers against the true values. Each is an ordinary run, replay included. */
#include "core/commands/check/inquiry.h"
#include "core/host/runner/run.h"

#include <inttypes.h>

json_t *annex_solve(struct annex *annex, const struct instance *instance,
                    const struct spec *strategy, struct limits limits) {
    const struct inquiry *inquiry = annex->inquiry;
    struct experiment experiment = *inquiry->experiment;
    experiment.limits = limits;
    struct configuration configuration = {
        .experiment = &experiment, .domain = annex->domain, .strategy = strategy};
    configuration.strategy = strategy != NULL ? strategy : annex_default(annex, NULL);
    if (configuration.strategy == NULL) {
        return NULL;
    }
    if (spec_claims(configuration.strategy, SH_INFORMED)) {
        configuration.heuristic = strategy != NULL && inquiry->heuristic != NULL
                                      ? inquiry->heuristic
                                      : annex_default(annex, configuration.strategy);
        if (configuration.heuristic == NULL) {
            return NULL;
        }
    }
    const struct run run = {&configuration, instance, experiment.seed};
    return run_execute(&annex->session, &run, false);
}

static const char *field(const json_t *record, const char *name) {
    const char *text = json_string_value(json_object_get(record, name));
    return text != NULL ? text : "";
}

static int32_t outcome_if(bool only_outcome, int32_t value) {
    return only_outcome ? (value > 0) - (value < 0) : value;
}

static void judge_game_proof(struct trial *trial, struct finding *proofs, uint32_t node,
                             const json_t *record, const sh_choice *choice) {
    const struct space *space = trial->space;
    const bool only_outcome = (choice->flags & SH_CHOICE_OUTCOME) != 0;
    const int32_t value = outcome_if(only_outcome, space->nodes[node].value);
    const char *move = json_string_value(json_array_get(json_object_get(record, "moves"), 0));
    int32_t reached = value;
    for (uint32_t i = 0; move != NULL && i < space->nodes[node].edge_count; i++) {
        const struct edge *edge = &space_edges(space, node)[i];
        if (strcmp(move_label(trial->problem, edge->move).text, move) == 0) {
            reached = outcome_if(only_outcome, -space->nodes[edge->to].value);
        }
    }
    if (choice->value != value) {
        EXPECT(trial, proofs, node, false, "it proves the value %d, but the true value is %d",
               choice->value, value);
    } else {
        EXPECT(trial, proofs, node, reached == value, "the value is %d, but its move %s gets %d",
               value, move, reached);
    }
}

static void judge(struct trial *trial, uint32_t node, const json_t *record,
                  const struct answer *answer) {
    const sh_problem *problem = trial->problem;
    const struct node *facts = &trial->space->nodes[node];
    const char *status = field(record, "status");
    struct finding *replays = finding_on(trial, "answers replay", "run", true);
    struct finding *proofs = finding_on(trial, "what it proves is true", "proof", true);
    const bool failed = strcmp(status, "crashed") == 0;
    if (failed || answer->given) {
        EXPECT(trial, replays, node, !failed && strcmp(status, "wrong") != 0, "%s%s",
               failed ? "the search failed: " : "", field(record, "message"));
    }
    if (strcmp(status, "unsolvable") == 0) {
        EXPECT(trial, proofs, node, !trial->space->is_game && facts->value == SH_INFINITE,
               "it proves that there is no answer, but there is one of %u move%s", facts->steps,
               plural(facts->steps));
    } else if (!json_is_true(json_object_get(record, "optimal"))) {
        return;
    } else if (!trial->space->is_game) {
        EXPECT(trial, proofs, node, answer->cost <= facts->value,
               "it calls the value %" PRId64 " optimal, but %" PRId64 " can be reached",
               problem->puzzle->value(problem, answer->cost),
               problem->puzzle->value(problem, facts->value));
    } else if (facts->exact) {
        judge_game_proof(trial, proofs, node, record, &answer->choice);
    }
}

static void try_from(struct trial *trial, struct annex *annex, uint32_t node) {
    const struct spec *strategy = annex->inquiry->strategy;
    /* An anytime search may use all that it is given. */
    const bool anytime = spec_claims(strategy, SH_ANYTIME);
    const struct limits limits = {.seconds = anytime ? 0.05 : 1, .nodes = anytime ? 20000 : 200000};
    struct arena arena = {0};
    struct instance instance = *annex->original;
    instance.has_expected = false;
    sh_instance inner = instance_view(&instance);
    if (node == trial->space->root || annex_reread(annex, trial, node, &arena, &inner) == NULL) {
        instance.data = inner.data;
        instance.size = (uint32_t)inner.size;
        json_t *record = annex_solve(annex, &instance, strategy, limits);
        if (record != NULL) {
            judge(trial, node, record, &annex->session.answer);
        }
        json_decref(record);
    }
    arena_free(&arena);
}

/* A random exact node that is so many moves from the end, or NO_NODE. */
static uint32_t node_at(struct trial *trial, uint32_t steps) {
    const struct space *space = trial->space;
    const uint32_t first = sh_random_below(&trial->random, space->count);
    for (uint32_t i = 0; i < space->count; i++) {
        const uint32_t node = (first + i) % space->count;
        if (space->nodes[node].exact && space->nodes[node].steps == steps) {
            return node;
        }
    }
    return NO_NODE;
}

void examine_answers(struct trial *trial, struct annex *annex, bool from_inner_states) {
    enum { FURTHEST = 40 };
    try_from(trial, annex, trial->space->root);
    /* As an instance of its own, a state of a scored puzzle loses its g, and with it its value. */
    for (uint32_t steps = 0; from_inner_states && !trial->space->by_cost && steps < FURTHEST;
         steps += 1 + steps / 3) {
        const uint32_t node = node_at(trial, steps);
        if (node != NO_NODE) {
            try_from(trial, annex, node);
        }
    }
}
