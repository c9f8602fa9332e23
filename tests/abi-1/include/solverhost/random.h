/* Seeded random numbers, the same on every machine. A generator belongs to one thread. */
#ifndef SOLVERHOST_RANDOM_H
#define SOLVERHOST_RANDOM_H

#include <stdint.h>

/* Start one with `sh_random random = {seed};`. Any seed will do. */
typedef struct sh_random {
    uint64_t state;
} sh_random;

/* Spreads every bit of a word over the result, one to one (SplitMix64's finaliser). */
static inline uint64_t sh_scramble(uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9ULL;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebULL;
    return word ^ (word >> 31);
}

static inline uint64_t sh_random_next(sh_random *random) {
    random->state += 0x9e3779b97f4a7c15ULL;
    return sh_scramble(random->state);
}

/* From 0 to bound - 1. The bias is below bound / 2^32. */
static inline uint32_t sh_random_below(sh_random *random, uint32_t bound) {
    return (uint32_t)(((sh_random_next(random) >> 32) * bound) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double sh_random_unit(sh_random *random) {
    return (double)(sh_random_next(random) >> 11) / 9007199254740992.0;
}

#endif
