/* The classic evaluation: the lines that each side can still make, by how full they are. */
#include "open_windows.h"

CONNECTS_HEURISTIC(open_windows, "windows",
                   "open lines of S cells, each worth the square of its discs");
