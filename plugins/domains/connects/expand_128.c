/* `expand` for boards of up to 128 bits, in plain C. */
#include "board.h"

typedef wide_bits bits;
#define LANES_EXPAND expand_128

#include "lanes_plain.h"

#include "lanes_expand.h"
