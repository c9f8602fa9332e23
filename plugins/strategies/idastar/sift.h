/* Sorts a batch into the nodes within a threshold and those beyond it, with no branch for each. */
#ifndef IDASTAR_SIFT_H
#define IDASTAR_SIFT_H

#include <solverhost/host.h>

struct sifted {
    uint32_t count;       /* of nodes within the threshold */
    sh_cost least_beyond; /* the lowest bound of the others; SH_INFINITE if there are none */
    bool has_zero;        /* some node within it has an h of 0 */
};

/* Node i's bound is base[i] + h[i]. Writes the indices of those within the threshold to `within`,
 * in order. All three arrays need a batch's slack. */
typedef struct sifted sift_function(const sh_cost *base, const sh_cost *h, uint32_t count,
                                    sh_cost threshold, uint32_t *within);

sift_function sift_plain;
sift_function *sift_choose(sh_simd simd);

#endif
