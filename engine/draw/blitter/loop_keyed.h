/* Overlaying pixels that come with no masks: all but colour 0. Part of loops.h. */
#pragma once

#include "engine/draw/blitter/loop_strips.h"

enum { KEYED_GROUP = 16 / ROW_STEP };

/* Overlaying a pixel twice does no harm, so the last step may overlap the one before. */
ALWAYS_INLINE void keyed_row(uint8_t *target, const uint8_t *source, int width)
{
    if (width < WORD_SIZE) {
        for (int x = 0; x < width; x++)
            if (source[x] != 0)
                target[x] = source[x];
        return;
    }
    if (width < ROW_STEP) {
        for (int x = 0; x < width - WORD_SIZE; x += WORD_SIZE)
            word_overlay_keyed(target + x, source + x);
        word_overlay_keyed(target + width - WORD_SIZE, source + width - WORD_SIZE);
        return;
    }
    const uint8_t *const end = source + width;
    uint8_t *const last = target + width - ROW_STEP;
    const unsigned steps = (unsigned)(width - 1) / ROW_STEP;
    for (unsigned groups = steps / KEYED_GROUP; groups > 0; groups--) {
        UNROLL(KEYED_GROUP)
        for (int x = 0; x < KEYED_GROUP * ROW_STEP; x += ROW_STEP)
            step_overlay(target + x, source + x);
        target += KEYED_GROUP * ROW_STEP;
        source += KEYED_GROUP * ROW_STEP;
    }
    for (; target < last; target += ROW_STEP, source += ROW_STEP)
        step_overlay(target, source);
    step_overlay(last, end - ROW_STEP);
}

ALWAYS_INLINE void keyed_strip(const void *block, int x, int width)
{
    strip(OVERLAY_KEYED, block, x, width);
}

static void overlay_keyed(const Block *block)
{
    strips(keyed_strip, block, block->width);
}
