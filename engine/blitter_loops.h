/* The loops of a Blitter, for a tier's source file to include last.
 *
 * That file defines BLITTER (the table's name), glyphs() and texels(), and row_copy(), row_fill(),
 * row_overlay() and row_overlay_mirrored() for constant widths of 1, 4, 8, 16 and 32.
 *
 * A block is cut into upright strips of those widths, so that each strip is a loop over rows with
 * nothing left to decide. Operations and widths are passed as constants and vanish on inlining. */
#pragma once

#include "engine/words.h"
#include <string.h>

typedef enum { COPY, OVERLAY, OVERLAY_MIRRORED } Operation;

enum {
    STRIP_MAX = 32,
    LONG_ROW = 128, /* from here, a call to memcpy() or memset() for each row is faster */
};

ALWAYS_INLINE void strip(Operation operation, const Block *block, int x, int width)
{
    const int from = operation == OVERLAY_MIRRORED ? block->width - width - x : x;
    const int target_pitch = block->target_pitch;
    const int source_pitch = block->source_pitch;
    uint8_t *target = block->target + x;
    const uint8_t *source = block->source + from;
    const ptrdiff_t to_masks = operation == COPY ? 0 : block->masks - block->source;
    UNROLL(4)
    for (int rows = block->height; rows > 0; rows--) {
        if (operation == COPY)
            row_copy(target, source, width);
        else if (operation == OVERLAY)
            row_overlay(target, source, source + to_masks, width);
        else
            row_overlay_mirrored(target, source, source + to_masks, width);
        target += target_pitch;
        source += source_pitch;
    }
}

ALWAYS_INLINE void strips(Operation operation, const Block *block)
{
    const int width = block->width;
    int x = 0;
    for (; width - x >= STRIP_MAX; x += STRIP_MAX)
        strip(operation, block, x, STRIP_MAX);
    if (width & 16) {
        strip(operation, block, x, 16);
        x += 16;
    }
    if (width & 8) {
        strip(operation, block, x, 8);
        x += 8;
    }
    /* Doing a pixel twice does no harm, so the last strip may overlap the one before. */
    for (; x < width && width >= WORD_SIZE; x += WORD_SIZE)
        strip(operation, block, int_min(x, width - WORD_SIZE), WORD_SIZE);
    for (; x < width; x++)
        strip(operation, block, x, 1);
}

static void copy(const Block *block)
{
    const int width = block->width;
    if (block->target_pitch == width && block->source_pitch == width) {
        memcpy(block->target, block->source, (size_t)width * (size_t)block->height);
    } else if (width >= LONG_ROW) {
        for (ptrdiff_t y = 0; y < block->height; y++)
            memcpy(block->target + y * block->target_pitch, block->source + y * block->source_pitch,
                   (size_t)width);
    } else {
        strips(COPY, block);
    }
}

static void overlay(const Block *block)
{
    strips(OVERLAY, block);
}

static void overlay_mirrored(const Block *block)
{
    strips(OVERLAY_MIRRORED, block);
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

static void fill(uint8_t *target, int pitch, int width, int height, uint8_t colour)
{
    if (width >= LONG_ROW && pitch == width)
        memset(target, colour, (size_t)width * (size_t)height);
    else if (width >= 16)
        fill_in_steps(target, pitch, width, height, word_of(colour), 16);
    else if (width >= WORD_SIZE)
        fill_in_steps(target, pitch, width, height, word_of(colour), WORD_SIZE);
    else
        fill_in_steps(target, pitch, width, height, colour, 1);
}

/* `width` is that of whole cells, or 0 for any part of any cell. */
ALWAYS_INLINE void paint_cells_of_width(const CellBlock *cells, const PlaneMoment *moment,
                                        int width)
{
    const Plane *plane = moment->plane;
    const PackPlane *record = plane->record;
    const int cell_width = width ? width : record->cell_width;
    const ptrdiff_t cell_bytes = (ptrdiff_t)cell_width * record->cell_height;
    const ptrdiff_t part_offset = (ptrdiff_t)cells->part.y * cell_width + cells->part.x;
    Block block = {.target_pitch = cells->pitch,
                   .source_pitch = cell_width,
                   .width = width ? width : cells->part.width,
                   .height = cells->part.height};

    for (ptrdiff_t row = 0; row < cells->rows; row++) {
        const uint16_t *ids = plane_row(plane, cells, row);
        const uint16_t *end = ids + cells->columns;
        block.target = cells->target + row * block.height * cells->pitch;
        for (; ids < end; ids++, block.target += block.width) {
            const uint32_t id = *ids == 0 ? 0 : plane_still_id(moment, *ids);
            if (id == 0)
                continue;
            const ptrdiff_t offset = (ptrdiff_t)(id - 1) * cell_bytes + part_offset;
            block.source = plane->pixels + offset;
            if (id > record->partial_count) {
                strips(COPY, &block);
            } else {
                block.masks = plane->masks + offset;
                strips(OVERLAY, &block);
            }
        }
    }
}

static void paint_cells(const CellBlock *cells, const void *context)
{
    const PlaneMoment *moment = context;
    const int whole_width =
        cells->part.width == moment->plane->record->cell_width ? cells->part.width : 0;
    if (whole_width == 8)
        paint_cells_of_width(cells, moment, 8);
    else if (whole_width == 16)
        paint_cells_of_width(cells, moment, 16);
    else if (whole_width == 32)
        paint_cells_of_width(cells, moment, 32);
    else
        paint_cells_of_width(cells, moment, 0);
}

/* Each run is written a little too long, and the next covers the excess. */
ALWAYS_INLINE void spread_in_steps(uint8_t *target, const uint8_t *source, int count,
                                   const uint32_t *patterns, int run, int width)
{
    UNROLL(2)
    for (int x = 0; x < count; x++, target += run)
        row_fill(target, patterns[source[x]], width);
}

static void spread(uint8_t *target, const uint8_t *source, int count, const uint32_t *patterns,
                   int run)
{
    if (run <= WORD_SIZE) {
        spread_in_steps(target, source, count, patterns, run, WORD_SIZE);
    } else if (run <= 16) {
        spread_in_steps(target, source, count, patterns, run, 16);
    } else if (run <= STRIP_MAX) {
        spread_in_steps(target, source, count, patterns, run, STRIP_MAX);
    } else {
        for (int x = 0; x < count; x++, target += run)
            for (int done = 0; done < run; done += 16)
                row_fill(target + done, patterns[source[x]], 16);
    }
}

const Blitter BLITTER = {
    .copy = copy,
    .overlay = overlay,
    .overlay_mirrored = overlay_mirrored,
    .fill = fill,
    .paint_cells = paint_cells,
    .glyphs = glyphs,
    .texels = texels,
    .spread = spread,
};
