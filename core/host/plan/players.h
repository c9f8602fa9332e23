/* Players as users write them, and the entry list of a match. */
#ifndef CORE_HOST_PLAN_PLAYERS_H
#define CORE_HOST_PLAN_PLAYERS_H

#include "core/host/plan/plan.h"

/* Resolves `STRATEGY`, `STRATEGY + HEURISTIC`, a preset of the domain's, or `default`. The player
 * is named by its text. Returns false after an error. */
bool player_parse(struct finder *finder, const struct spec *domain, const struct choices *choices,
                  const char *text, struct place place, struct player *player);
/* The strategy, then " + " and the heuristic if it uses one. */
const char *player_text(struct arena *arena, const struct player *player);
struct digest digest_player(struct digest before, const struct player *player);

/* NULL after an error. */
struct match *match_plan(struct finder *finder, const struct experiment *experiment,
                         const struct spec *domain);
/* Checks the number of players, and finds `against`. Call it again after leaving one out. */
bool match_settle(struct match *match, struct errors *errors);
uint64_t tournament_game_count(enum tournament tournament, uint64_t players, uint64_t games);

/* A seat at a match's game, for side 0 and with no opening. */
sh_seat match_seat(struct arena *arena, const struct match *match, const sh_problem *problem);

#endif
