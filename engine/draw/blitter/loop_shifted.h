/* Copying rows that each have an offset of their own. Part of loops.h. */
#pragma once

#include "engine/draw/blitter/loop_blocks.h"
#include <tileboot/palette.h>

/* Copies one row from the source's column `x`, with black for whatever is off the source. */
ALWAYS_INLINE void copy_shifted_row(uint8_t *target, int width, const uint8_t *source,
                                    int source_width, int x)
{
    const int first = int_clamp(-x, 0, width);
    const int end = x < source_width - width ? width : int_max(source_width - x, first);
    if (first > 0)
        fill(target, 0, first, 1, COLOUR_BLACK);
    if (end - first >= STRIP_MAX)
        copy_wide_row(target + first, source + (x + first), end - first);
    else if (end > first)
        memcpy(target + first, source + (x + first), (size_t)(end - first));
    if (end < width)
        fill(target + end, 0, width - end, 1, COLOUR_BLACK);
}

/* The quick way, for rows of whole aligned words. It stops at the first row whose source column is
 * not between 0 and `last_x`, and returns how many it did. It is not inlined, so that its variables
 * stay in registers: on a Zen 5, any in memory make `rep movs` take half as long again. */
NEVER_INLINE ptrdiff_t copy_long_rows(Block rest, int x, unsigned last_x, const int16_t *offsets)
{
    const ptrdiff_t gap = rest.target_pitch - rest.width;
    const int16_t *next = offsets;
    for (; next < offsets + rest.height && (unsigned)(x + *next) <= last_x; next++) {
        rest.target = words_repeat_copy(rest.target, rest.source + (x + *next), rest.width) + gap;
        rest.source += rest.source_pitch;
    }
    return next - offsets;
}

static void copy_shifted(const Block *block, int source_width, int x, const int16_t *offsets)
{
    Block rest = *block;
    const unsigned last_x = (unsigned)(source_width - rest.width);
    const bool long_words =
        rest.width >= LONG_ROW && rest.width <= source_width &&
        ((uintptr_t)rest.target | (unsigned)(rest.target_pitch | rest.width)) % WORD_SIZE == 0;
    while (rest.height > 0) {
        if (long_words && (unsigned)(x + *offsets) <= last_x) {
            const ptrdiff_t rows = copy_long_rows(rest, x, last_x, offsets);
            skip_rows(&rest, rows);
            offsets += rows;
        } else {
            copy_shifted_row(rest.target, rest.width, rest.source, source_width, x + *offsets++);
            skip_rows(&rest, 1);
        }
    }
}
