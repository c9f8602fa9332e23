/* The table of scores. Each key has a pair of slots, and the shallower search gives way. */
#include "scores.h"

bool scores_begin(struct scores *scores, sh_host *host, uint32_t key_words, size_t most_bytes) {
    const size_t entry_size = sizeof(struct score_entry) + key_words * sizeof(uint64_t);
    const size_t affordable = (host->memory_left(host) + scores->allocated) / 8;
    const uint64_t fitting = (most_bytes < affordable ? most_bytes : affordable) / entry_size;
    const uint64_t count = 1ULL << (63 - __builtin_clzll(fitting | 2));
    if (count * entry_size > scores->allocated || key_words != scores->key_words ||
        scores->generation == UINT32_MAX) {
        scores_release(scores, host);
        scores->entries = host->allocate(host, count * entry_size, SH_KEPT);
        if (scores->entries == NULL) {
            return false;
        }
        scores->allocated = count * entry_size;
    }
    scores->entry_size = entry_size;
    scores->mask = count - 1;
    scores->key_words = key_words;
    scores->generation++;
    return true;
}

void scores_release(struct scores *scores, sh_host *host) {
    host->release(host, scores->entries);
    *scores = (struct scores){0};
}

static struct score_entry *entry_at(const struct scores *scores, uint64_t index) {
    return (struct score_entry *)(void *)(scores->entries +
                                          (index & scores->mask) * scores->entry_size);
}

static bool holds(const struct scores *scores, const struct score_entry *entry,
                  const uint64_t *key) {
    bool same = entry->generation == scores->generation;
    for (uint32_t i = 0; same && i < scores->key_words; i++) {
        same = entry->key[i] == key[i];
    }
    return same;
}

static uint32_t depth_held(const struct scores *scores, const struct score_entry *entry) {
    return entry->generation == scores->generation ? entry->depth : 0;
}

/* The slot that holds a key, or else the one that it would take. */
static struct score_entry *slot_for(const struct scores *scores, const uint64_t *key) {
    const uint64_t hash = hash_key(key, scores->key_words);
    struct score_entry *first = entry_at(scores, hash);
    struct score_entry *second = entry_at(scores, hash ^ 1);
    if (holds(scores, first, key)) {
        return first;
    }
    const bool shallower = depth_held(scores, second) < depth_held(scores, first);
    return shallower || holds(scores, second, key) ? second : first;
}

const struct score_entry *scores_find(const struct scores *scores, const uint64_t *key) {
    const struct score_entry *entry = slot_for(scores, key);
    return holds(scores, entry, key) ? entry : NULL;
}

struct score_entry *scores_store(struct scores *scores, const uint64_t *key, uint32_t depth,
                                 int32_t score, int32_t alpha, int32_t beta) {
    struct score_entry *entry = slot_for(scores, key);
    if (!holds(scores, entry, key)) {
        entry->generation = scores->generation;
        entry->best = 0;
        memcpy(entry->key, key, scores->key_words * sizeof *key);
    }
    entry->depth = depth;
    entry->least = score > alpha ? score : -SCORE_INFINITE;
    entry->most = score < beta ? score : SCORE_INFINITE;
    return entry;
}
