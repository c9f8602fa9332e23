/* The exact value of a position, its best line, and on request the value of every move. */
#include "solver.h"

#define PROOF_ENDS 0.9 /* of a time limit */

/* Two states to step between, and the moves that lead on from the root. */
struct trail {
    uint8_t *states[2];
    sh_move *moves;
    uint32_t length;
};

/* Extends the line from its first move to the end of the game, or until a limit. At each turn the
 * value is known, so one search finds a move that keeps it, mostly from the table. */
static void follow_line(struct solver *solver, struct trail *trail, int32_t value) {
    const sh_problem *problem = solver->search->problem;
    const void *state = solver->search->state;
    for (;;) {
        void *next = trail->states[trail->length % 2];
        problem->rules->apply(problem, state, trail->moves[trail->length - 1], next, NULL);
        state = next;
        value = -value;
        solver->question = (struct question){.state = state, .beta = value};
        if (problem->rules->finished(problem, state) || !solver_ask(solver)) {
            return;
        }
        trail->moves[trail->length++] = solver->question.move;
    }
}

/* Solves each legal move's position. The root's own value bounds them all. */
static void report_moves(struct solver *solver, struct trail *trail, const struct bracket *root) {
    const struct minimax *minimax = solver->minimax;
    const sh_search *search = solver->search;
    const sh_problem *problem = search->problem;
    const uint32_t count = problem->rules->moves(problem, search->state, trail->moves);
    for (uint32_t i = 0; i < count; i++) {
        void *child = trail->states[0];
        problem->rules->apply(problem, search->state, trail->moves[i], child, NULL);
        struct bracket bracket = bracket_open(problem->game);
        bracket.least = -root->most;
        if (problem->rules->finished(problem, child)) {
            bracket.least = problem->game->result(problem, child);
        } else if (trail->moves[i] == root->move) {
            bracket.least = -root->least;
        } else if (!solver_narrow(solver, child, &bracket, minimax->outcome)) {
            sh_note(minimax->host, "the limit came after %u of the %u moves had their values", i,
                    count);
            return;
        }
        report_move(minimax->host, problem, "move_values", trail->moves[i],
                    minimax->outcome ? -sign_of(bracket.least) : -bracket.least);
    }
}

/* A proof that has taken most of a time limit leaves the rest to the heuristic search, unless
 * that sees the end of the game first. */
static bool narrow_in_time(struct solver *solver, struct deepener *understudy,
                           struct bracket *bracket) {
    const sh_search *search = solver->search;
    const bool outcome = solver->minimax->outcome;
    solver->understudy = understudy;
    solver->deadline = search->seconds * PROOF_ENDS;
    const bool proven = solver_narrow(solver, search->state, bracket, outcome);
    solver->understudy = NULL;
    solver->deadline = 0;
    if (proven || solver->provers->walker.exhausted) {
        return proven;
    }
    if (!score_is_decided(understudy->score)) {
        deepener_run(understudy, 0, 0);
    }
    return solver_narrow(solver, search->state, bracket, outcome);
}

static sh_result solve(struct solver *solver, struct deepener *understudy, struct trail *trail) {
    struct minimax *minimax = solver->minimax;
    const sh_search *search = solver->search;
    struct bracket bracket = bracket_open(search->problem->game);
    if (!narrow_in_time(solver, understudy, &bracket)) {
        choose_unproven(understudy, &bracket);
        if (bracket_has_proof(&bracket, search->problem->game)) {
            minimax->host->figure(minimax->host, NULL, sh_number("at_least", bracket.least));
            minimax->host->figure(minimax->host, NULL, sh_number("at_most", bracket.most));
        }
        return SH_UNPROVED;
    }
    trail->moves[trail->length++] = bracket.move;
    if (bracket.least == bracket.most) {
        follow_line(solver, trail, bracket.least);
    }
    choose_proven(minimax, trail->moves, trail->length, 0, bracket.least);
    if (minimax->all_moves) {
        report_moves(solver, trail, &bracket);
    }
    return SH_PROVED;
}

sh_result search_exactly(struct minimax *minimax, const sh_search *search) {
    sh_host *host = minimax->host;
    const sh_problem *problem = search->problem;
    const size_t longest = problem->game->plies_left(problem, search->state);
    struct trail trail = {
        .states = {sh_allocate(host, 1, problem->state_size),
                   sh_allocate(host, 1, problem->state_size)},
        .moves = sh_allocate(host, longest + problem->most_children, sizeof(sh_move)),
    };
    struct deepener understudy;
    if (trail.states[0] == NULL || trail.states[1] == NULL || trail.moves == NULL ||
        !deepener_start(&understudy, minimax, search)) {
        return SH_FAILED;
    }
    struct solver solver;
    const sh_result result =
        solver_start(&solver, minimax, search) ? solve(&solver, &understudy, &trail) : SH_FAILED;
    solver_finish(&solver);
    /* The next run's memory must not depend on this one's. */
    proofs_shrink(&minimax->proofs, host);
    scores_release(&minimax->scores, host);
    return result;
}
