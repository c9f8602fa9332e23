/* Closing in on a value: which null-window search to ask for next. */
#include "solver.h"

/* The lower end starts below every value, so that reaching any value takes a move that shows it. */
struct bracket bracket_open(const sh_game *game) {
    return (struct bracket){-game->most_value - game->value_step, game->most_value, false, 0};
}

bool bracket_has_proof(const struct bracket *bracket, const sh_game *game) {
    return bracket->least >= -game->most_value;
}

static bool is_closed(const struct bracket *bracket, const sh_game *game, bool outcome) {
    const bool one_sign = sign_of(bracket->least) == sign_of(bracket->most);
    return bracket->least >= bracket->most ||
           (outcome && one_sign && bracket_has_proof(bracket, game));
}

/* Where quick ends are worth most, a question about an extreme value is a shallow search. So ask
 * about the further end of the bracket, halfway in. In steps. */
static int32_t next_from_the_ends(int32_t least, int32_t most) {
    const int32_t middle = least + (most - least) / 2;
    if (middle <= 0 && least / 2 < middle) {
        return least / 2 + 1;
    }
    return (middle >= 0 && most / 2 > middle ? most / 2 : middle) + 1;
}

/* Otherwise the cheapest questions are those nearest the last answer, which the table knows most
 * about. */
static int32_t next_beta(const struct bracket *bracket, const sh_game *game, bool outcome,
                         int32_t last) {
    const int32_t step = game->value_step;
    int32_t beta = last;
    if (outcome) {
        beta = bracket->most > 0 && bracket->least >= 0 ? step : 0;
        beta = bracket->most < 0 ? -game->most_value : beta;
    } else if (game->rewards_speed) {
        beta = step * next_from_the_ends(bracket->least / step, bracket->most / step);
    }
    return larger(bracket->least + step, smaller(beta, bracket->most));
}

bool solver_narrow(struct solver *solver, const void *state, struct bracket *bracket,
                   bool outcome) {
    const sh_game *game = solver->search->problem->game;
    struct question *question = &solver->question;
    int32_t last = outcome || is_closed(bracket, game, outcome) ? 0 : solver_guess(solver, state);
    while (!is_closed(bracket, game, outcome)) {
        question->state = state;
        question->beta = next_beta(bracket, game, outcome, last);
        question->first = bracket->has_move ? &bracket->move : NULL;
        if (!solver_ask(solver)) {
            return false;
        }
        last = question->value;
        if (last >= question->beta) {
            *bracket = (struct bracket){last, bracket->most, true, question->move};
        } else {
            bracket->most = last;
        }
    }
    return true;
}

void choose_unproven(const struct deepener *deepener, const struct bracket *bracket) {
    const sh_search *search = deepener->search;
    const sh_game *game = search->problem->game;
    /* A move that is proven not to lose beats a guess, unless the guess sees a better end. */
    const bool sees_more = deepener->score > larger(SH_MOST_SCORE, score_of_value(bracket->least));
    const sh_move move =
        bracket->least >= 0 && !sees_more ? bracket->move : deepener_move(deepener);
    int32_t estimate = deepener_estimate(deepener);
    if (search->estimator->scale > 0) {
        estimate = larger(bracket->least, smaller(estimate, bracket->most));
    } else if (bracket_has_proof(bracket, game)) {
        estimate = larger(score_of_value(bracket->least),
                          smaller(estimate, score_of_value(bracket->most)));
    }
    const sh_choice choice = {&move, 1, deepener->depth, estimate, SH_CHOICE_VALUED};
    deepener->minimax->host->choose(deepener->minimax->host, &choice);
}
