/* The Manhattan distance with a fault of your choice, for `check` to find. */
#include <solverhost/domains/npuzzle.h>

#include <signal.h>
#include <unistd.h>

enum { NONE, TOO_HIGH, JUMPS, NEGATIVE, STALE_MEMO, CRASHES, HANGS };

static int manhattan(const npuzzle *puzzle, const uint8_t *tiles) {
    int sum = 0;
    for (int cell = 0; cell < puzzle->cells; cell++) {
        sum += tiles[cell] != NPUZZLE_BLANK ? npuzzle_distance(puzzle, tiles[cell], cell) : 0;
    }
    return sum;
}

static void estimate(const sh_estimator *estimator, const sh_nodes *parents, sh_nodes *nodes) {
    const int32_t fault = ((const sh_value *)estimator->data)->word;
    if (fault == CRASHES) {
        raise(SIGABRT);
    }
    if (fault == HANGS) {
        sleep(1000);
    }
    for (size_t i = 0; i < nodes->count; i++) {
        const int h =
            manhattan(npuzzle_of(estimator->problem), sh_nodes_state(nodes, estimator->problem, i));
        /* The memo counts the steps since it was made afresh. */
        uint8_t *age = &nodes->memos[i * nodes->memo_stride];
        *age =
            parents != NULL ? parents->memos[(size_t)nodes->parents[i] * parents->memo_stride] : 0;
        *age = (uint8_t)(*age + 1);
        nodes->h[i] = fault == TOO_HIGH && h >= 3        ? h + 1
                      : fault == JUMPS && h == 4         ? 0
                      : fault == NEGATIVE                ? h - 1
                      : fault == STALE_MEMO && *age > 20 ? 0
                                                         : h;
    }
}

static bool prepare(sh_self *self, const sh_problem *problem, sh_estimator *estimator) {
    (void)problem;
    estimator->data = self->options;
    estimator->estimate = estimate;
    estimator->memo_size = 4;
    estimator->claims = self->options[1].integer != 0 ? estimator->claims : 0;
    return true;
}

static const sh_option options[] = {
    {"fault", SH_OPTION_CHOICE, "none", 0, 0,
     "none|too_high|jumps|negative|stale_memo|crashes|hangs", "what is wrong"},
    {"claims", SH_OPTION_FLAG, "yes", 0, 0, NULL, "whether it claims anything"},
    {0}};

static const sh_heuristic table = {sizeof table, prepare};

SH_PLUGIN(.kind = SH_HEURISTIC, .name = "faulty_tiles", .summary = "a faulty heuristic",
          .families = SH_PUZZLES, .claims = SH_ADMISSIBLE | SH_CONSISTENT, .domain = "npuzzle",
          .layout_version = NPUZZLE_VERSION, .options = options, .table = &table);
