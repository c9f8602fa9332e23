/* A game with the plain rules only: a seeded tangle of layers, full of transpositions.
 * An instance is its seed. Games end at any ply, and values are even, up to `most` either way. */
#include <solverhost/game.h>

enum { LAYERS = 9, WIDTH = 40, MOST_MOVES = 4, STEP = 2 };

struct place {
    uint32_t seed;
    uint32_t layer;
    uint32_t index;
};

static uint32_t lot(const void *state, uint32_t question, uint32_t below) {
    const struct place *place = state;
    const uint64_t name = (uint64_t)place->seed << 32 | place->layer << 16 | place->index;
    return (uint32_t)(sh_scramble(sh_scramble(name) + question) % below);
}

static uint32_t plies_left(const sh_problem *problem, const void *state) {
    (void)problem;
    return LAYERS - ((const struct place *)state)->layer;
}

static bool finished(const sh_problem *problem, const void *state) {
    const uint32_t left = plies_left(problem, state);
    return left == 0 || (left < LAYERS && lot(state, 0, 12) == 0);
}

static uint32_t count_moves(const sh_problem *problem, const void *state) {
    return finished(problem, state) ? 0 : 1 + lot(state, 1, MOST_MOVES);
}

static uint32_t list_moves(const sh_problem *problem, const void *state, sh_move *moves) {
    const uint32_t count = count_moves(problem, state);
    for (uint32_t i = 0; i < count; i++) {
        moves[i] = i;
    }
    return count;
}

static sh_cost apply(const sh_problem *problem, const void *state, sh_move move, void *next,
                     sh_text *why) {
    (void)why;
    const struct place *place = state;
    *(struct place *)next =
        (struct place){place->seed, place->layer + 1, lot(state, 3 + move, WIDTH)};
    return move < count_moves(problem, state) ? 0 : -1;
}

static void write_state(const sh_problem *problem, const void *state, const sh_view *view,
                        sh_text *text) {
    (void)view;
    sh_print(text, "%u to go", plies_left(problem, state));
}

static void write_move(const sh_problem *problem, sh_move move, sh_text *text) {
    (void)problem;
    sh_print(text, "%u", move + 1);
}

static uint32_t side(const sh_problem *problem, const void *state) {
    return (LAYERS - plies_left(problem, state)) % 2;
}

static int32_t result(const sh_problem *problem, const void *state) {
    const int32_t most = problem->game->most_value;
    return STEP * (int32_t)lot(state, 2, (uint32_t)most + 1) - most;
}

static bool read_seed(sh_self *self, sh_reader *reader, sh_instance *instance) {
    struct place *start = sh_allocate(self->host, 1, sizeof *start);
    int64_t seed = 0;
    if (start == NULL || !sh_cell_integer(reader->peek(reader, 0)->cells[0], &seed)) {
        return sh_refuse(reader, 1, "an instance is a number");
    }
    start->seed = (uint32_t)seed;
    *instance = (sh_instance){.data = start, .size = sizeof *start};
    reader->take(reader, 1);
    return true;
}

static bool prepare(sh_self *self, const sh_instance *instance, sh_problem *problem) {
    static const sh_rules rules = {.size = sizeof(sh_rules),
                                   .moves = list_moves,
                                   .apply = apply,
                                   .finished = finished,
                                   .write_state = write_state,
                                   .write_move = write_move};
    sh_game *game = sh_allocate(self->host, 1, sizeof *game);
    if (game == NULL) {
        return false;
    }
    *game = (sh_game){.size = sizeof *game,
                      .most_value = (int32_t)self->options[0].integer,
                      .value_step = STEP,
                      .side = side,
                      .result = result,
                      .plies_left = plies_left};
    problem->start = instance->data;
    problem->state_size = sizeof(struct place);
    problem->most_children = MOST_MOVES;
    problem->rules = &rules;
    problem->game = game;
    return true;
}

static const sh_option options[] = {
    {"most", SH_OPTION_INTEGER, "6", STEP, 100000, NULL, "the highest value, which is even"}, {0}};
static const sh_domain domain = {.size = sizeof(sh_domain), .read = read_seed, .prepare = prepare};

SH_PLUGIN(.kind = SH_DOMAIN, .name = "tangle", .summary = "a seeded game for tests",
          .families = SH_GAMES, .options = options, .table = &domain);
