/* The plain sift, which the vector one must equal. */
#include "sift.h"

struct sifted sift_plain(const sh_cost *base, const sh_cost *h, uint32_t count, sh_cost threshold,
                         uint32_t *within) {
    uint32_t kept = 0;
    uint32_t zeros = 0;
    /* As unsigned numbers, the excesses of nodes within the threshold are the largest of all. */
    uint32_t least_excess = (uint32_t)(SH_INFINITE - threshold - 1);
    for (uint32_t i = 0; i < count; i++) {
        const sh_cost excess = base[i] + h[i] - threshold - 1;
        const uint32_t keep = excess < 0;
        zeros |= keep & (h[i] == 0);
        least_excess = (uint32_t)excess < least_excess ? (uint32_t)excess : least_excess;
        within[kept] = i;
        kept += keep;
    }
    return (struct sifted){kept, threshold + 1 + (sh_cost)least_excess, zeros != 0};
}
