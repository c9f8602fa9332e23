/* A beam search that knows when it is lost. Each layer keeps the nodes with the lowest guides whose
 * hashes it has not met, and only links to their parents outlast the next layer. */
#include "leg.h"

enum { SEEN_PER_NODE = 16, GUIDE_RANGE = 1024 };

/* The best node so far, as the end of a chain of links. */
struct best {
    sh_cost guide;
    bool reached;
    uint32_t depth;
    size_t links; /* how many there were before its layer */
    struct link link;
};

struct leg {
    struct journey *journey;
    uint32_t width;
    uint64_t salt; /* makes earlier legs' hashes stale */
    uint32_t depth;
    size_t link_count;
    struct best best;
};

size_t leg_bytes_per_node(const struct journey *journey, size_t moves) {
    const sh_problem *problem = journey->problem;
    const size_t node = problem->state_size + journey->subgoal.memo_size + sizeof(uint32_t[8]);
    return 2 * node * problem->most_children + SEEN_PER_NODE * sizeof(uint32_t) +
           2 * moves * sizeof(struct link);
}

static bool widen(struct journey *journey, uint32_t width) {
    sh_host *host = journey->host;
    struct beam *beam = &journey->beam;
    const uint64_t children = (uint64_t)width * journey->problem->most_children + 1;
    void *old[] = {beam->layers[0].states, beam->layers[1].states, beam->kept, beam->places,
                   beam->seen};
    for (size_t i = 0; i < sizeof old / sizeof *old; i++) {
        host->release(host, old[i]);
    }
    *beam = (struct beam){.links = beam->links, .link_capacity = beam->link_capacity};
    beam->kept = sh_allocate(host, children, sizeof *beam->kept);
    beam->places = sh_allocate(host, children, sizeof *beam->places);
    beam->seen = sh_allocate(host, (size_t)width * SEEN_PER_NODE, sizeof *beam->seen);
    for (int i = 0; i < 2; i++) {
        if (children > UINT32_MAX / 2 || !sh_nodes_init(&beam->layers[i], host, journey->problem,
                                                        &journey->subgoal, (uint32_t)children)) {
            return false;
        }
    }
    beam->width = width;
    return beam->kept != NULL && beam->places != NULL && beam->seen != NULL;
}

static uint64_t salted_hash(const struct leg *leg, const sh_nodes *layer, uint32_t node) {
    uint64_t hash = 0;
    memcpy(&hash, layer->memos + (size_t)node * layer->memo_stride, sizeof hash);
    return hash ^ leg->salt;
}

/* Lists in `kept` the nodes that are new and alive, and returns how many they are. */
static uint32_t list_new_nodes(const struct leg *leg, const sh_nodes layer) {
    const struct beam beam = leg->journey->beam;
    const uint64_t slots = (uint64_t)leg->width * SEEN_PER_NODE;
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer.count; i++) {
        const uint64_t later = salted_hash(leg, &layer, i + SH_NODES_SLACK);
        __builtin_prefetch(&beam.seen[(later >> 32) * slots >> 32]);
        const uint64_t hash = salted_hash(leg, &layer, i);
        uint32_t *slot = &beam.seen[(hash >> 32) * slots >> 32];
        const bool alive = layer.h[i] < SH_INFINITE;
        beam.kept[count] = i;
        count += alive & (*slot != (uint32_t)hash);
        *slot = alive ? (uint32_t)hash : *slot;
    }
    return count;
}

/* Notes the best of the listed nodes, and returns their lowest guide. */
static sh_cost note_best(struct leg *leg, const sh_nodes *layer, uint32_t count) {
    const struct beam *beam = &leg->journey->beam;
    sh_cost lowest = SH_INFINITE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = beam->kept[i];
        const sh_cost guide = layer->guides[node];
        const bool reached = layer->h[node] == 0;
        lowest = guide < lowest ? guide : lowest;
        if (reached > leg->best.reached ||
            (reached == leg->best.reached && guide < leg->best.guide)) {
            const struct link link = {beam->places[layer->parents[node]], layer->moves[node]};
            leg->best = (struct best){guide, reached, leg->depth, leg->link_count, link};
        }
    }
    return lowest;
}

static uint32_t guide_class(sh_cost guide, sh_cost lowest) {
    return guide - lowest < GUIDE_RANGE ? (uint32_t)(guide - lowest) : GUIDE_RANGE - 1;
}

/* Cuts the list down to the beam's width by counting, which needs no sort. */
static uint32_t keep_lowest(const struct leg *leg, const sh_cost *guides, uint32_t count,
                            sh_cost lowest) {
    if (count <= leg->width) {
        return count;
    }
    leg->journey->cut = true;
    uint32_t *kept = leg->journey->beam.kept;
    uint32_t sizes[GUIDE_RANGE] = {0};
    for (uint32_t i = 0; i < count; i++) {
        sizes[guide_class(guides[kept[i]], lowest)]++;
    }
    uint32_t last_class = 0;
    uint32_t room = leg->width; /* for nodes of the last class */
    while (sizes[last_class] < room) {
        room -= sizes[last_class++];
    }
    uint32_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t class = guide_class(guides[kept[i]], lowest);
        const uint32_t fills_room = (class == last_class) & (room > 0);
        kept[size] = kept[i];
        size += (class < last_class) | fills_room;
        room -= fills_room;
    }
    return size;
}

static bool link_layer(struct leg *leg, const sh_nodes *layer, uint32_t count) {
    sh_host *host = leg->journey->host;
    struct beam *beam = &leg->journey->beam;
    if (leg->link_count + count + 1 > beam->link_capacity) {
        const size_t capacity = (leg->link_count + count + 1) / 2 * 3 + 1024;
        struct link *links = host->resize(host, beam->links, capacity * sizeof *links);
        if (links == NULL) {
            return false;
        }
        beam->links = links;
        beam->link_capacity = capacity;
    }
    struct link *links = beam->links + leg->link_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t node = beam->kept[i];
        links[i] = (struct link){beam->places[layer->parents[node]], layer->moves[node]};
    }
    links[count] = (struct link){.parent = count};
    leg->link_count += count + 1;
    for (uint32_t i = 0; i < count; i++) {
        beam->places[beam->kept[i]] = i;
    }
    return true;
}

/* Follows the links back from the best node, then plays the moves. */
static bool advance(const struct leg *leg) {
    struct journey *journey = leg->journey;
    const sh_problem *problem = journey->problem;
    const size_t length = journey->length + leg->best.depth;
    if (length > journey->capacity) {
        sh_move *moves =
            journey->host->resize(journey->host, journey->moves, 2 * length * sizeof *moves);
        if (moves == NULL) {
            return false;
        }
        journey->moves = moves;
        journey->capacity = 2 * length;
    }
    struct link link = leg->best.link;
    size_t start = leg->best.links;
    for (size_t i = length; i > journey->length; i--) {
        journey->moves[i - 1] = link.move;
        if (start > 0) {
            start -= 1 + (size_t)journey->beam.links[start - 1].parent;
            link = journey->beam.links[start + link.parent];
        }
    }
    uint8_t *next = journey->beam.layers[0].states;
    for (; journey->length < length; journey->length++) {
        journey->g += problem->rules->apply(problem, journey->state,
                                            journey->moves[journey->length], next, NULL);
        memcpy(journey->state, next, problem->state_size);
    }
    return true;
}

static bool count_expansions(sh_meter *meter, uint32_t count) {
    while (count > 0) {
        const uint32_t granted =
            sh_meter_take(meter, count < SH_METER_MOST ? count : SH_METER_MOST);
        if (granted == 0) {
            return false;
        }
        count -= granted;
    }
    return true;
}

enum leg_end leg_search(struct journey *journey, uint32_t width, uint32_t patience) {
    const sh_problem *problem = journey->problem;
    const sh_estimator *subgoal = &journey->subgoal;
    struct beam *beam = &journey->beam;
    if (width > beam->width && !widen(journey, width)) {
        return LEG_FAILED;
    }
    struct leg leg = {journey, width, sh_random_next(&journey->random), .depth = 0};
    sh_nodes_set_root(&beam->layers[0], problem, journey->state);
    subgoal->estimate(subgoal, NULL, &beam->layers[0]);
    leg.best =
        (struct best){.guide = beam->layers[0].guides[0], .reached = beam->layers[0].h[0] == 0};
    uint32_t count = list_new_nodes(&leg, beam->layers[0]);

    while (!leg.best.reached && count > 0 && leg.depth - leg.best.depth < patience) {
        const sh_nodes *parents = &beam->layers[leg.depth % 2];
        sh_nodes *layer = &beam->layers[++leg.depth % 2];
        if (!count_expansions(&journey->meter, count)) {
            return LEG_STOPPED;
        }
        problem->puzzle->expand(problem, parents, beam->kept, count, SH_PRUNE_PARENT, layer);
        journey->meter.generated += layer->count;
        subgoal->estimate(subgoal, parents, layer);
        count = list_new_nodes(&leg, *layer);
        count = keep_lowest(&leg, layer->guides, count, note_best(&leg, layer, count));
        if (!link_layer(&leg, layer, count)) {
            return LEG_FAILED;
        }
    }
    return !advance(&leg) ? LEG_FAILED : leg.best.reached ? LEG_REACHED : LEG_LOST;
}
