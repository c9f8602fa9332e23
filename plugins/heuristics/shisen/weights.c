/* The remaining pairs in falling weight order, as if no tile stood in another's way.
 *
 * Earlier removals earn more for each unit of weight, so no order can score higher.
 */
#include <solverhost/domains/shisen.h>

SHISEN_HEURISTIC(shisen_points_in_order, "weights", SH_ADMISSIBLE | SH_CONSISTENT,
                 "the remaining pairs in falling weight order");
