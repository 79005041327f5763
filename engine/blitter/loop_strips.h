/* How every block is drawn: cut into upright strips of 32, 16, 8, 4 or 1 pixels, so that each strip
 * is a loop over rows with nothing left to decide. Operations, widths and functions are passed as
 * constants, and vanish on inlining. Part of loops.h. */
#pragma once

#include "engine/blitter/words.h"

typedef enum { COPY, OVERLAY, OVERLAY_MIRRORED } Operation;

enum { STRIP_MAX = 32 };

/* Does `count` rows, and moves on past them. */
ALWAYS_INLINE void next_rows(Operation operation, Block *rest, ptrdiff_t to_masks, int width,
                             int count)
{
    UNROLL(2)
    for (ptrdiff_t y = 0; y < count; y++) {
        uint8_t *target = rest->target + y * rest->target_pitch;
        const uint8_t *source = rest->source + y * rest->source_pitch;
        if (operation == COPY)
            row_copy(target, source, width);
        else if (operation == OVERLAY)
            row_overlay(target, source, source + to_masks, width);
        else
            row_overlay_mirrored(target, source, source + to_masks, width);
    }
    rest->target += (ptrdiff_t)count * rest->target_pitch;
    rest->source += (ptrdiff_t)count * rest->source_pitch;
    IN_REGISTER(rest->target);
    IN_REGISTER(rest->source);
}

/* The `width` columns of a block from `x`. Narrow rows are unrolled further than wide ones, so that
 * every loop is about as long and they all fit a 486's cache. */
ALWAYS_INLINE void strip(Operation operation, const Block *block, int x, int width)
{
    const ptrdiff_t to_masks = operation == COPY ? 0 : block->masks - block->source;
    const int together = width <= ROW_STEP ? 2 : 1;
    const unsigned group = width < STRIP_MAX ? 4 * together : 2;
    Block rest = *block;
    rest.target += x;
    rest.source += operation == OVERLAY_MIRRORED ? block->width - width - x : x;
    UNROLL(1)
    for (unsigned groups = (unsigned)rest.height / group; groups > 0; groups--) {
        UNROLL(4)
        for (unsigned y = 0; y < group; y += together)
            next_rows(operation, &rest, to_masks, width, together);
    }
    UNROLL(1)
    for (unsigned rows = (unsigned)rest.height % group; rows > 0; rows--)
        next_rows(operation, &rest, to_masks, width, 1);
}

typedef void StripPainter(const void *job, int x, int width);

/* Paints strips of `width` from `x` while more than `least` is left, and returns where it stopped.
 * Doing a pixel twice does no harm, so the last may reach back over the one before. */
ALWAYS_INLINE int strips_of(StripPainter *paint, const void *job, int total, int x, int width,
                            int least)
{
    for (; total >= width && total - x > least; x += width)
        paint(job, int_min(x, total - width), width);
    return x;
}

ALWAYS_INLINE void strips(StripPainter *paint, const void *job, int total)
{
    int x = strips_of(paint, job, total, 0, STRIP_MAX, 24);
    x = strips_of(paint, job, total, x, 16, 8);
    x = strips_of(paint, job, total, x, 8, WORD_SIZE);
    x = strips_of(paint, job, total, x, WORD_SIZE, 0);
    strips_of(paint, job, total, x, 1, 0);
}
