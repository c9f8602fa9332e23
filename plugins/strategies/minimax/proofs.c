/* Emptying and growing the table of proven bounds. */
#include "proofs.h"

/* Fresh pages are slow to get, so the room for one growth is kept from search to search. */
enum { FIRST_BYTES = 1 << 18, GROWTH = 4, KEPT_BYTES = GROWTH * FIRST_BYTES };

/* The mask of the most buckets that fit, and at least one. */
static uint64_t mask_within(size_t bytes, uint32_t words) {
    const uint64_t buckets = bytes / bucket_size(words);
    return (1ULL << (63 - __builtin_clzll(buckets | 1))) - 1;
}

static bool reserve(struct proofs *proofs, sh_host *host, uint64_t mask) {
    const size_t size = (mask + 1) * bucket_size(proofs->key_words);
    if (size > proofs->allocated) {
        uint8_t *buckets = proofs->buckets == NULL ? host->allocate(host, size, SH_KEPT)
                                                   : host->resize(host, proofs->buckets, size);
        if (buckets == NULL) {
            return false;
        }
        proofs->buckets = buckets;
        proofs->allocated = size;
    }
    proofs->mask = mask;
    return true;
}

bool proofs_begin(struct proofs *proofs, sh_host *host, uint32_t key_words, size_t most_bytes) {
    if (proofs->key_words != key_words || proofs->generation == STAMP_GENERATION) {
        host->release(host, proofs->buckets);
        *proofs = (struct proofs){.key_words = key_words};
    }
    const size_t affordable = (host->memory_left(host) + proofs->allocated) / 4 * 3;
    proofs->generation++;
    proofs->shared = false;
    proofs->most_mask = mask_within(most_bytes < affordable ? most_bytes : affordable, key_words);
    return reserve(proofs, host, mask_within(KEPT_BYTES, key_words) & proofs->most_mask) &&
           reserve(proofs, host, mask_within(FIRST_BYTES, key_words) & proofs->most_mask);
}

void proofs_shrink(struct proofs *proofs, sh_host *host) {
    if (proofs->allocated > KEPT_BYTES) {
        host->release(host, proofs->buckets);
        *proofs = (struct proofs){0};
    }
}

/* Moves the entries of a bucket that now belong further up. */
ALWAYS_INLINE void split_bucket(struct proofs *proofs, uint64_t index, uint32_t words) {
    uint32_t *bucket = proofs_bucket(proofs, index, words);
    if ((*bucket & STAMP_GENERATION) != proofs->generation) {
        return;
    }
    for (uint32_t slot = 0; slot < bucket_slots(words); slot++) {
        const uint32_t entry = bucket[1 + slot];
        const uint64_t *key = bucket_key(bucket, slot, words);
        const uint64_t hash = hash_key(key, words);
        if (entry != 0 && (hash & proofs->mask) != index) {
            const uint64_t nodes = 1ULL << ((entry >> ENTRY_WORK) - 1);
            proofs_store(proofs, hash, key, words, entry_bounds(entry), nodes);
            bucket[1 + slot] = 0;
        }
    }
}

bool proofs_crowded(const struct proofs *proofs, uint64_t stores) {
    return proofs->mask < proofs->most_mask &&
           stores > proofs->mask * bucket_slots(proofs->key_words);
}

void proofs_grow(struct proofs *proofs, sh_host *host) {
    const uint64_t buckets = proofs->mask + 1;
    if (!reserve(proofs, host, (buckets * GROWTH - 1) & proofs->most_mask)) {
        proofs->most_mask = proofs->mask;
        return;
    }
    for (uint64_t index = 0; index < buckets; index++) {
        if (proofs->key_words == 1) {
            split_bucket(proofs, index, 1);
        } else {
            split_bucket(proofs, index, proofs->key_words);
        }
    }
}
