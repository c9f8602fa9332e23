/* The Manhattan distance in vector code. */
#ifndef MANHATTAN_VECTOR_H
#define MANHATTAN_VECTOR_H

#include <solverhost/domains/npuzzle.h>

/* Sets estimator->estimate and returns true, if there is vector code for this board. */
bool manhattan_choose_vector(sh_simd simd, sh_estimator *estimator);

#endif
