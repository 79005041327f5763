/* Recolouring by table, in place. Both tiers share it, since SSE2 cannot look bytes up. */
#pragma once

#include "engine/draw/blitter/gather.h"

/* Does the columns from `x` in whole steps of `step` pixels, and returns where it stopped. */
ALWAYS_INLINE int look_up_in_steps(const Surface *box, const uint8_t *table, int x, int step)
{
    const int width = (box->width - x) & -step;
    if (width == 0)
        return x;
    const int gap = box->pitch - width;
    uint8_t *next = box->pixels + x;
    for (int rows = box->height; rows > 0; rows--, next += gap) {
        const uint8_t *const end = next + width;
        do {
            if (step == 1)
                *next = table[*next];
            UNROLL(8)
            for (int i = 0; i + WORD_SIZE <= step; i += WORD_SIZE)
                word_write(next + i, word_look_up(next + i, table));
            next += step;
            KEEP_IN(EDI, next);
            KEEP_IN(ESI, table);
        } while (next != end);
    }
    return x + width;
}

/* Replaces each pixel of `box` with its entry in `table`. */
ALWAYS_INLINE void look_up_box(const Surface *box, const uint8_t *table)
{
    int x = look_up_in_steps(box, table, 0, 8 * WORD_SIZE);
    x = look_up_in_steps(box, table, x, WORD_SIZE);
    look_up_in_steps(box, table, x, 1);
}
