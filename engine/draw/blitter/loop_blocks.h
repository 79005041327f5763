/* Copying, overlaying and filling rectangles. Part of loops.h. */
#pragma once

#include "engine/draw/blitter/loop_strips.h"
#include <string.h>

/* A row of this many pixels is long enough to pay for starting a `rep` instruction. */
enum { LONG_ROW = 32 * ROW_STEP };

ALWAYS_INLINE void copy_strip(const void *block, int x, int width)
{
    strip(COPY, block, x, width);
}

ALWAYS_INLINE void overlay_strip(const void *block, int x, int width)
{
    strip(OVERLAY, block, x, width);
}

ALWAYS_INLINE void mirrored_strip(const void *block, int x, int width)
{
    strip(OVERLAY_MIRRORED, block, x, width);
}

/* For a width of at least STRIP_MAX. */
ALWAYS_INLINE void copy_wide_row(uint8_t *target, const uint8_t *source, int width)
{
    if (width >= LONG_ROW) {
        memcpy(target, source, (size_t)width);
        return;
    }
    for (int x = 0; x < width - STRIP_MAX; x += STRIP_MAX)
        row_copy(target + x, source + x, STRIP_MAX);
    row_copy(target + width - STRIP_MAX, source + width - STRIP_MAX, STRIP_MAX);
}

static void copy(const Block *block)
{
    const int width = block->width;
    if (block->target_pitch == width && block->source_pitch == width) {
        memcpy(block->target, block->source, (size_t)width * (size_t)block->height);
    } else if (width >= 4 * STRIP_MAX) {
        /* Row by row, which suits the cache. */
        for (ptrdiff_t y = 0; y < block->height; y++)
            copy_wide_row(block->target + y * block->target_pitch,
                          block->source + y * block->source_pitch, width);
    } else {
        strips(copy_strip, block, width);
    }
}

static void overlay(const Block *block)
{
    strips(overlay_strip, block, block->width);
}

static void overlay_mirrored(const Block *block)
{
    strips(mirrored_strip, block, block->width);
}

/* Whole steps from the left, and a last one that ends at the right edge. */
ALWAYS_INLINE void fill_in_steps(uint8_t *target, int pitch, int width, int height,
                                 uint32_t pattern, int step)
{
    for (; height > 0; height--, target += pitch) {
        uint8_t *last = target + width - step;
        for (uint8_t *next = target; next < last; next += step)
            row_fill(next, pattern, step);
        row_fill(last, pattern, step);
    }
}

typedef struct {
    uint8_t *target;
    int pitch, height;
    uint32_t pattern;
} Filling;

ALWAYS_INLINE void fill_strip(const void *job, int x, int width)
{
    const Filling filling = *(const Filling *)job;
    uint8_t *target = filling.target + x;
    UNROLL(2)
    for (int rows = filling.height; rows > 0; rows--, target += filling.pitch)
        row_fill(target, filling.pattern, width);
}

/* Not inlined, so that fills of a row or two do not pay for its set-up. */
NEVER_INLINE void fill_in_strips(uint8_t *target, int pitch, int width, int height, uint8_t colour)
{
    strips(fill_strip, &(Filling){target, pitch, height, word_of(colour)}, width);
}

static void fill(uint8_t *target, int pitch, int width, int height, uint8_t colour)
{
    if (width >= STRIP_MAX && pitch == width)
        memset(target, colour, (size_t)width * (size_t)height);
    else if (width >= LONG_ROW)
        for (ptrdiff_t y = 0; y < height; y++)
            memset(target + y * pitch, colour, (size_t)width);
    else if (!HAS_VECTORS && height >= WORD_SIZE)
        fill_in_strips(target, pitch, width, height, colour);
    else if (width >= 16)
        fill_in_steps(target, pitch, width, height, word_of(colour), 16);
    else if (width >= WORD_SIZE)
        fill_in_steps(target, pitch, width, height, word_of(colour), WORD_SIZE);
    else
        for (int x = 0; x < width; x++)
            fill_in_steps(target + x, pitch, 1, height, colour, 1);
}
