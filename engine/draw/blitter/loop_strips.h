/* Every block is drawn in upright strips of 32, 16, 8, 4 or 1 pixels. A strip's width is a
 * constant, so its loop over the rows has nothing left to decide. The last strip may overlap the
 * one before:
 *
 *     a block 21 wide    |<------ 16 ------>|
 *                                       |<-- 8 -->|
 *
 * Operations, widths and painters are passed as constants, and inlining removes the tests and
 * calls. Part of loops.h. */
#pragma once

#include "engine/draw/blitter/words.h"

typedef enum { COPY, OVERLAY, OVERLAY_MIRRORED, OVERLAY_KEYED } Operation;

enum { STRIP_MAX = 32 };

ALWAYS_INLINE bool has_masks(Operation operation)
{
    return operation == OVERLAY || operation == OVERLAY_MIRRORED;
}

ALWAYS_INLINE void skip_rows(Block *rest, ptrdiff_t rows)
{
    rest->target += rows * rest->target_pitch;
    rest->source += rows * rest->source_pitch;
    rest->height -= (int)rows;
}

/* Draws `count` rows, and moves `rest` past them. If the pitch is a constant, the rows are
 * addressed by offsets, and the pointer moves only once. */
ALWAYS_INLINE void next_rows(Operation operation, Block *rest, ptrdiff_t to_masks, int width,
                             int count)
{
    const bool is_pitch_known = __builtin_constant_p(rest->target_pitch);
    const uint8_t *masks = rest->source + to_masks;
    if (has_masks(operation))
        IN_REGISTER(masks);
    UNROLL(16)
    for (ptrdiff_t y = 0; y < count; y++) {
        const ptrdiff_t offset = y * rest->source_pitch;
        uint8_t *target = rest->target + (is_pitch_known ? y * rest->target_pitch : 0);
        if (operation == COPY)
            row_copy(target, rest->source + offset, width);
        else if (operation == OVERLAY)
            row_overlay(target, rest->source + offset, masks + offset, width);
        else if (operation == OVERLAY_KEYED)
            row_overlay_keyed(target, rest->source + offset, width);
        else
            row_overlay_mirrored(target, rest->source + offset, masks + offset, width);
        if (!is_pitch_known || y == count - 1) {
            rest->target = target + rest->target_pitch;
            IN_REGISTER(rest->target);
        }
    }
    rest->source += (ptrdiff_t)count * rest->source_pitch;
    IN_REGISTER(rest->source);
}

/* Long rows are unrolled less, to fit a 486's cache. */
ALWAYS_INLINE unsigned rows_at_once(Operation operation, int width)
{
    if (operation == OVERLAY_KEYED && (!HAS_VECTORS || width <= WORD_SIZE))
        return 1;
    return width <= ROW_STEP || width == 8 ? 8 : 4;
}

/* The `width` columns of a block from `x`. */
ALWAYS_INLINE void strip(Operation operation, const Block *block, int x, int width)
{
    const ptrdiff_t to_masks = has_masks(operation) ? block->masks - block->source : 0;
    const bool is_all_known = operation == COPY && __builtin_constant_p(block->target_pitch) &&
                              __builtin_constant_p(block->height);
    const unsigned group = is_all_known ? (unsigned)block->height : rows_at_once(operation, width);
    /* With a constant pitch, the source needs moving only once for the group. */
    const unsigned together = __builtin_constant_p(block->source_pitch) ? group : 1;
    Block rest = *block;
    rest.target += x;
    rest.source += operation == OVERLAY_MIRRORED ? block->width - width - x : x;
    UNROLL(1)
    for (unsigned groups = (unsigned)rest.height / group; groups > 0; groups--) {
        UNROLL(8)
        for (unsigned y = 0; y < group; y += together)
            next_rows(operation, &rest, to_masks, width, (int)together);
    }
    if (HAS_VECTORS && width > WORD_SIZE) { /* unrolled: a jump costs as much as a row */
        UNROLL(3)
        for (unsigned part = group / 2; part > 0; part /= 2)
            if ((unsigned)block->height & part)
                next_rows(operation, &rest, to_masks, width, (int)part);
        return;
    }
    UNROLL(1)
    for (unsigned rows = (unsigned)rest.height % group; rows > 0; rows--)
        next_rows(operation, &rest, to_masks, width, 1);
}

typedef void StripPainter(const void *job, int x, int width);

/* Paints strips of `width` from column `x`, while more than `least` of the `total` columns are
 * left. Returns where it stopped. A strip that would stick out is moved left, and overlaps. */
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
