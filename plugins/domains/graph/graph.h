/* What the files of the graph domain share. */
#ifndef PLUGINS_DOMAINS_GRAPH_GRAPH_H
#define PLUGINS_DOMAINS_GRAPH_GRAPH_H

#include <solverhost/domains/graph.h>

enum { GRAPH_NODES_OPTION, GRAPH_CONSISTENT_OPTION };

/* An instance is this head, then the nodes, the arcs and the names. */
struct graph_head {
    uint32_t node_count;
    uint32_t arc_count;
    uint32_t start;
    uint32_t most_arcs; /* out of one node */
    bool unit_costs;
};

/* read.c */
bool graph_read(sh_self *self, sh_reader *reader, sh_instance *instance);
bool graph_knows(sh_self *self, const char *cell);

/* generate.c */
bool graph_generate(sh_self *self, sh_random *random, sh_text *text);

/* write.c */
void graph_write_state(const sh_problem *problem, const void *state, const sh_view *view,
                       sh_text *text);

/* draw.c */
void graph_draw(const sh_problem *problem, const void *state, const sh_view *view, sh_text *svg);

/* The cost of the arc between two nodes, or -1. */
static inline sh_cost graph_cost(const sh_graph *graph, uint32_t from, uint32_t to) {
    const sh_graph_arc *arcs = sh_graph_arcs(graph, from);
    for (uint32_t i = 0; i < graph->nodes[from].arc_count; i++) {
        if (arcs[i].to == to) {
            return arcs[i].cost;
        }
    }
    return -1;
}

#endif
