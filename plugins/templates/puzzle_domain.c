/* A puzzle: sorting pancakes. An instance is their sizes from the top down, such as `3 1 4 2`. A
 * move turns over that many from the top, and the goal is 1 2 3 4.
 */
#include <solverhost/heuristic.h>

enum { MOST = 31 };

/* A state is plain bytes, and equal positions must have equal bytes: keep what is unused at 0. */
struct stack {
    uint8_t count;
    uint8_t sizes[MOST];
};

static uint32_t list_moves(const sh_problem *problem, const void *state, sh_move *moves) {
    (void)problem;
    uint32_t count = 0;
    for (sh_move move = 2; move <= ((const struct stack *)state)->count; move++) {
        moves[count++] = move;
    }
    return count;
}

/* Returns the move's cost, or -1 if it is not legal. */
static sh_cost apply(const sh_problem *problem, const void *state, sh_move move, void *next,
                     sh_text *why) {
    (void)problem;
    const struct stack *before = (const struct stack *)state;
    struct stack *after = (struct stack *)next;
    if (move < 2 || move > before->count) {
        if (why != NULL) {
            sh_print(why, "turn over from 2 to %d pancakes", before->count);
        }
        return -1;
    }
    *after = *before;
    for (sh_move i = 0; i < move; i++) {
        after->sizes[i] = before->sizes[move - 1 - i];
    }
    return 1;
}

/* The largest pancake that is not in its place, or 0. */
static int largest_astray(const void *state) {
    const struct stack *stack = (const struct stack *)state;
    int size = stack->count;
    while (size > 0 && stack->sizes[size - 1] == size) {
        size--;
    }
    return size;
}

static bool finished(const sh_problem *problem, const void *state) {
    (void)problem;
    return largest_astray(state) == 0;
}

static void write_state(const sh_problem *problem, const void *state, const sh_view *view,
                        sh_text *text) {
    (void)problem;
    const struct stack *stack = (const struct stack *)state;
    for (int i = 0; i < stack->count; i++) {
        sh_print(text, "%s%d", i > 0 ? " " : "", stack->sizes[i]);
    }
    sh_write(text, view->style == SH_STYLE_LINE ? "" : "\n");
}

static void write_move(const sh_problem *problem, sh_move move, sh_text *text) {
    (void)problem;
    sh_print(text, "%u", move);
}

static const sh_rules rules = {.size = sizeof rules,
                               .moves = list_moves,
                               .apply = apply,
                               .finished = finished,
                               .write_state = write_state,
                               .write_move = write_move};

/* Optional, and only for the strategy `staged`: the next subgoal is to put that pancake in its
 * place. h is 0 once it is there, and infinite if a larger one has been moved. */
static void estimate_subgoal(const sh_estimator *subgoal, const sh_nodes *parents,
                             sh_nodes *nodes) {
    (void)parents;
    const int wanted = *(const int *)subgoal->data;
    for (uint32_t i = 0; i < nodes->count; i++) {
        const struct stack *stack =
            (const struct stack *)sh_nodes_state(nodes, subgoal->problem, i);
        const int astray = largest_astray(stack);
        /* Of a state, only this matters: whether the pancake is on top, in its place, or neither.
         */
        const uint64_t hash = sh_scramble(stack->sizes[0] == wanted ? 1 : astray == wanted ? 2 : 3);
        nodes->h[i] = astray > wanted ? SH_INFINITE : astray == wanted;
        nodes->guides[i] = astray;
        memcpy(nodes->memos + (size_t)i * nodes->memo_stride, &hash, sizeof hash);
    }
}

static bool next_subgoal(const sh_problem *problem, const void *state, sh_reach reach,
                         sh_host *host, sh_estimator *subgoal) {
    (void)reach;
    int *wanted = (int *)host->resize(host, (void *)subgoal->data, sizeof *wanted);
    if (wanted != NULL) {
        *wanted = largest_astray(state);
        const sh_estimator made = {.size = sizeof made,
                                   .claims = SH_GIVES_GUIDES,
                                   .problem = problem,
                                   .data = wanted,
                                   .estimate = estimate_subgoal,
                                   .memo_size = sizeof(uint64_t)};
        *subgoal = made;
    }
    return wanted != NULL;
}

static const sh_puzzle puzzle = {.size = sizeof puzzle, .subgoal = next_subgoal};

/* The reader has dealt with comments, commas and brackets, and gives rows of cells. */
static bool read_instance(sh_self *self, sh_reader *reader, sh_instance *instance) {
    const sh_row *row = reader->peek(reader, 0);
    if (row->count < 2 || row->count > MOST) {
        return sh_refuse(reader, row->line, "a stack has from 2 to %d pancakes, such as 3 1 2",
                         MOST);
    }
    struct stack *stack = (struct stack *)sh_allocate(self->host, 1, sizeof *stack);
    if (stack == NULL) {
        return false;
    }
    for (; stack->count < row->count; stack->count++) {
        int64_t size = 0;
        if (!sh_cell_integer(row->cells[stack->count], &size) || size < 1 || size > row->count ||
            memchr(stack->sizes, (int)size, stack->count) != NULL) {
            return sh_refuse(reader, row->line, "\"%s\" does not fit; give each of 1 to %u once",
                             row->cells[stack->count], row->count);
        }
        stack->sizes[stack->count] = (uint8_t)size;
    }
    instance->data = stack;
    instance->size = sizeof *stack;
    reader->take(reader, 1);
    return true;
}

static bool prepare(sh_self *self, const sh_instance *instance, sh_problem *problem) {
    (void)self;
    problem->traits = SH_UNIT_COSTS;
    problem->start = instance->data;
    problem->state_size = sizeof(struct stack);
    problem->most_children = MOST;
    problem->rules = &rules;
    problem->puzzle = &puzzle;
    return true;
}

/* Optional: random instances, for `generate`, `check` and experiments. */
static bool generate(sh_self *self, sh_random *random, sh_text *text) {
    struct stack stack = {0, {0}};
    while (stack.count < self->options[0].integer) {
        const uint32_t place = sh_random_below(random, stack.count + 1U);
        stack.sizes[stack.count] = stack.sizes[place];
        stack.sizes[place] = ++stack.count;
    }
    const sh_view view = {SH_STYLE_INSTANCE, NULL, 0, false};
    write_state(NULL, &stack, &view, text);
    return true;
}

/* Each option has a name, type, default, least, most, words and help. A NULL name ends them. */
static const sh_option options[] = {
    {"pancakes", SH_OPTION_INTEGER, "7", 2, MOST, NULL, "for generate: how many"},
    {NULL, SH_OPTION_FLAG, NULL, 0, 0, NULL, NULL}};

/* Sizes at which `check` can visit every state. */
static const char *const small[] = {"pancakes=3", "pancakes=6", NULL};

static const sh_domain table = {.size = sizeof table,
                                .read = read_instance,
                                .prepare = prepare,
                                .generate = generate,
                                .small = small};

SH_PLUGIN(.kind = SH_DOMAIN, .name = "NAME", .summary = "sort a stack of pancakes by flips",
          .families = SH_PUZZLES, .options = options, .table = &table);
