/* One leg of a journey: a beam search from where the journey stands towards a subgoal. */
#ifndef STAGED_LEG_H
#define STAGED_LEG_H

#include <solverhost/strategy.h>

/* How a node was reached: its parent's place among those kept a layer before, and the move. */
struct link {
    uint32_t parent;
    sh_move move;
};

/* Memory that legs share. */
struct beam {
    uint32_t width; /* that it has room for */
    sh_nodes layers[2];
    uint32_t *kept;     /* of the newest layer: the nodes to expand */
    uint32_t *places;   /* by node of the layer before: its place in `kept` */
    uint32_t *seen;     /* a cache of the hashes met */
    struct link *links; /* each layer's kept nodes, then how many they are */
    size_t link_capacity;
};

struct journey {
    sh_host *host;
    const sh_problem *problem;
    sh_meter meter;
    sh_random random;
    sh_estimator subgoal;
    struct beam beam;
    bool cut; /* some layer was wider than its beam */

    /* The way so far. */
    uint8_t *state;
    sh_cost g;
    sh_move *moves;
    size_t length;
    size_t capacity;
};

enum leg_end {
    LEG_REACHED,
    LEG_LOST, /* `patience` layers in a row brought nothing better */
    LEG_STOPPED,
    LEG_FAILED
};

/* Searches for journey->subgoal, and extends the journey to it or, if it gets lost, to the best
 * node that it met. */
enum leg_end leg_search(struct journey *journey, uint32_t width, uint32_t patience);

/* The memory that a beam takes for each node of its width, on legs of about that many moves. */
size_t leg_bytes_per_node(const struct journey *journey, size_t moves);

#endif
