/* Solves a puzzle that is too big to search whole, one subgoal after another.
 *
 * A journey aims a beam at the next far subgoal. If the beam gets lost, the journey goes on from
 * the best node that it met and takes one near subgoal, which cannot fail, before it tries again.
 * The first journey takes only near subgoals, to have an answer at once; the rest use wider and
 * wider beams.
 */
#include "leg.h"

enum { OPTION_WIDTH };
enum {
    MOST_WIDTH = 1 << 22,
    FIRST_WIDTH = 64,
    GROWTH = 4,
    FAR_PATIENCE = 30,
    NEAR_WIDTH = 24,
    NEAR_PATIENCE = 24
};

/* The share of the time left that the last journey plans to use. */
#define PLANNED_SHARE 0.8

static const sh_option options[] = {
    {"width", SH_OPTION_INTEGER, "auto", 1, MOST_WIDTH, "auto",
     "nodes kept in each layer; auto widens until the time limit"},
    {0},
};

static bool aim(struct journey *journey, sh_reach reach) {
    return journey->problem->puzzle->subgoal(journey->problem, journey->state, reach, journey->host,
                                             &journey->subgoal);
}

static enum leg_end reach_near_subgoal(struct journey *journey) {
    enum leg_end end = aim(journey, SH_REACH_NEAR) ? LEG_LOST : LEG_FAILED;
    for (uint32_t effort = 1; end == LEG_LOST && effort <= MOST_WIDTH / NEAR_WIDTH; effort *= 2) {
        end = leg_search(journey, NEAR_WIDTH * effort, NEAR_PATIENCE * effort);
    }
    return end;
}

/* Goes from the start to an answer, and hands it in. A width of 0 takes only near subgoals. */
static enum leg_end travel(struct journey *journey, const void *start, uint32_t width) {
    const sh_problem *problem = journey->problem;
    memcpy(journey->state, start, problem->state_size);
    journey->g = 0;
    journey->length = 0;
    bool lost = width == 0;
    while (!problem->rules->finished(problem, journey->state)) {
        enum leg_end end = LEG_FAILED;
        if (lost) {
            end = reach_near_subgoal(journey);
        } else if (aim(journey, SH_REACH_FAR)) {
            end = leg_search(journey, width, FAR_PATIENCE);
        }
        if (end != LEG_REACHED && (lost || end != LEG_LOST)) {
            return end;
        }
        lost = width == 0 || end == LEG_LOST;
    }
    journey->host->offer(journey->host, journey->moves, journey->length,
                         problem->puzzle->final_cost(problem, journey->state, journey->g));
    return LEG_REACHED;
}

/* The width after one that took so long: as much wider as memory and the time left allow. */
static uint32_t next_width(const struct journey *journey, uint32_t width, double took,
                           double seconds_left) {
    sh_host *host = journey->host;
    const double in_time = width * PLANNED_SHARE * seconds_left / took;
    const double in_memory =
        journey->beam.width +
        (double)host->memory_left(host) / 2 / (double)leg_bytes_per_node(journey, journey->length);
    double next = (double)width * GROWTH;
    if (seconds_left > 0 && in_time < next * GROWTH) {
        next = in_time;
    }
    next = next < in_memory ? next : in_memory;
    return next > MOST_WIDTH ? MOST_WIDTH : next < 1 ? 1 : (uint32_t)next;
}

static enum leg_end widen_until_stopped(struct journey *journey, const sh_search *search) {
    sh_host *host = journey->host;
    for (uint32_t width = FIRST_WIDTH;;) {
        const double began = host->seconds(host);
        journey->cut = false;
        const enum leg_end end = travel(journey, search->state, width);
        if (end != LEG_REACHED || !journey->cut) {
            return end;
        }
        const double now = host->seconds(host);
        const uint32_t next = next_width(journey, width, now - began,
                                         search->seconds > 0 ? search->seconds - now : 0);
        if (next < FIRST_WIDTH || (next <= width && search->seconds <= 0)) {
            return end;
        }
        width = next;
    }
}

static sh_result search(sh_self *self, const sh_search *search) {
    sh_host *host = self->host;
    const sh_value *width = &self->options[OPTION_WIDTH];
    struct journey journey = {.host = host,
                              .problem = search->problem,
                              .meter = sh_meter_start(host),
                              .random = {search->seed},
                              .state = sh_allocate(host, 1, search->problem->state_size)};
    enum leg_end end = journey.state != NULL ? travel(&journey, search->state, 0) : LEG_FAILED;
    if (end == LEG_REACHED) {
        end = width->word >= 0 ? widen_until_stopped(&journey, search)
                               : travel(&journey, search->state, (uint32_t)width->integer);
    }
    sh_meter_flush(&journey.meter);
    if (host->incumbent(host, NULL, NULL) < SH_INFINITE) {
        sh_note(host,
                "not proved optimal; the strategy idastar gives a proof, but may take far longer");
    }
    return end == LEG_FAILED ? SH_FAILED : SH_UNPROVED;
}

static bool accepts(sh_self *self, const sh_problem *problem) {
    return problem->puzzle->subgoal != NULL ||
           sh_fail(self->host, "staged needs a domain that offers subgoals, and this one does not; "
                               "try beam");
}

static const sh_strategy strategy = {.size = sizeof strategy, .search = search};

SH_PLUGIN(.kind = SH_STRATEGY, .name = "staged",
          .summary = "a beam for each of the domain's subgoals: good answers to very large puzzles",
          .details =
              "The domain names each subgoal and guides the search to it, so no heuristic is "
              "used. A first answer comes at once. Wider and wider beams then improve on it "
              "until the time limit; with a width, there is one more try. It proves nothing.",
          .example = "solverhost solve DOMAIN FILE --strategy staged --time-limit 5s",
          .families = SH_PUZZLES, .claims = SH_ANYTIME, .options = options, .accepts = accepts,
          .table = &strategy);
