/* Lines on bitboards, for several positions at once: one in each lane of a vector.
 *
 * A window is S cells in a line, and is named by its lowest bit. The file that includes this one
 * first says what a lane is. It defines:
 *
 *     bits, lanes, LANE_COUNT    one bitboard, and that many of them; & | ^ ~ work on both
 *     LANES_TARGET               the attribute that their code needs
 *     lanes_all                  one bitboard in every lane
 *     lanes_only                 all ones in one lane
 *     lanes_up, lanes_down       shifts by less than 64
 *     lanes_subtract
 *     lanes_any, lanes_less      all ones in the lanes that are not 0, or less than another's
 *     lanes_first                the first lane of all ones, or LANE_COUNT
 *     lanes_count                the set bits in each lane, as a number for + - and >>
 *     lanes_number               one such number in every lane
 *     lanes_times                a number times a factor, right in its low 32 bits
 *     lanes_store_numbers, lanes_store_states
 */
#ifndef CONNECTS_LANES_LINES_H
#define CONNECTS_LANES_LINES_H

#include "board.h"

#define LANES_INLINE LANES_TARGET static inline __attribute__((always_inline))

/* A line across the columns steps by the stride plus its slant. */
enum { FALLING = -1, LEVEL, RISING };

#define UNROLLED _Pragma("GCC unroll 8")

/* The board, as the lanes need it. `four` is a constant wherever it is read. */
struct frame {
    const struct board *board;
    bool four; /* S is 4, and a double step is less than 64 bits */
    int connect;
    int stride;
    lanes cells;
    lanes bottom;
};

LANES_INLINE struct frame frame_of(const struct board *board, bool four) {
    return (struct frame){
        .board = board,
        .four = four,
        .connect = four ? 4 : board->longest_line,
        .stride = board->shape.stride,
        .cells = lanes_all((bits)board->masks.cells),
        .bottom = lanes_all((bits)board->masks.bottom),
    };
}

LANES_INLINE lanes lanes_choose(lanes mask, lanes chosen, lanes otherwise) {
    return (mask & chosen) | (~mask & otherwise);
}

LANES_INLINE lanes lowest_bit(lanes set) {
    return set & lanes_subtract(lanes_all(0), set);
}

/* All ones in the lanes that have more than one bit. */
LANES_INLINE lanes lanes_several(lanes set) {
    return lanes_any(set ^ lowest_bit(set));
}

/* The cell on top of each column's discs, which is in the spare row if the column is full. */
LANES_INLINE lanes column_tops(const struct frame *frame, lanes filled) {
    return (lanes_up(filled, 1) | frame->bottom) & ~filled;
}

/* The cells that lie higher than some cell of a set, in the same column. Subtracting the bottom
 * row flips each column's bits up to its lowest set one, and the spare row stops the borrow. */
LANES_INLINE lanes cells_above(const struct frame *frame, lanes set) {
    const lanes stopped = set | ~frame->cells;
    return frame->cells & ~(lanes_subtract(stopped, frame->bottom) ^ stopped);
}

/* The windows that lie wholly in a set. */
LANES_INLINE lanes windows_within(const struct frame *frame, lanes set, int step) {
    if (frame->four) {
        const lanes pairs = set & lanes_down(set, step);
        return pairs & lanes_down(pairs, 2 * step);
    }
    for (int i = 1; i < frame->connect; i++) {
        set &= lanes_down(set, step);
    }
    return set;
}

/* The windows that have a cell in a set. */
LANES_INLINE lanes windows_touching(const struct frame *frame, lanes set, int step) {
    if (frame->four) {
        const lanes pairs = set | lanes_down(set, step);
        return pairs | lanes_down(pairs, 2 * step);
    }
    for (int i = 1; i < frame->connect; i++) {
        set |= lanes_down(set, step);
    }
    return set;
}

LANES_INLINE lanes cells_of_windows(const struct frame *frame, lanes windows, int step) {
    if (frame->four) {
        const lanes pairs = windows | lanes_up(windows, step);
        return pairs | lanes_up(pairs, 2 * step);
    }
    for (int i = 1; i < frame->connect; i++) {
        windows |= lanes_up(windows, step);
    }
    return windows;
}

/* The cells that would complete a line of these discs in one direction, and perhaps the discs. */
LANES_INLINE lanes threats_along(const struct frame *frame, lanes discs, int step) {
    if (frame->four) {
        const lanes before = lanes_up(discs, step);
        const lanes after = lanes_down(discs, step);
        const lanes two_before = before & lanes_up(before, step);
        const lanes two_after = after & lanes_down(after, step);
        return (two_before & (after | lanes_up(two_before, step))) |
               (two_after & (before | lanes_down(two_after, step)));
    }
    lanes full = discs;
    lanes nearly_full = ~lanes_all(0);
    for (int i = 1; i < frame->connect; i++) {
        discs = lanes_down(discs, step);
        nearly_full = (nearly_full & discs) | full;
        full &= discs;
    }
    return cells_of_windows(frame, nearly_full, step);
}

LANES_INLINE lanes threats_of(const struct frame *frame, lanes discs, lanes empty) {
    lanes threats = discs;
    for (int i = 2; i < frame->connect; i++) {
        threats &= lanes_up(threats, 1);
    }
    threats = lanes_up(threats, 1);
    UNROLLED
    for (int slant = FALLING; slant <= RISING; slant++) {
        threats |= threats_along(frame, discs, frame->stride + slant);
    }
    return threats & empty;
}

/* Swaps left and right, spare row included. */
LANES_INLINE lanes mirrored(const struct frame *frame, lanes set) {
    const connects_board *shape = &frame->board->shape;
    const lanes first_column = lanes_all((bits)(frame->board->masks.columns[0] * 2 + 1));
    lanes image = set & first_column;
    for (int col = 1; col < shape->cols; col++) {
        set = lanes_down(set, shape->stride);
        image = lanes_up(image, shape->stride) | (set & first_column);
    }
    return image;
}

#endif
