/* The kernel for processors with AVX2 and BMI2. */
#include "plugins/domains/othello/kernel.h"

#if SH_X86
#define KERNEL SH_TARGET_AVX2

#include "plugins/domains/othello/lines.h"

#include "plugins/domains/othello/brood.h"
#include "plugins/domains/othello/endgame.h"
#include "plugins/domains/othello/expand.h"

const struct kernel kernel_avx2 = {expand, solve_leaf};
#endif
