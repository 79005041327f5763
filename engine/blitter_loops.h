/* The loops of a Blitter, for a tier's source file to include last. That file defines:
 *     BLITTER       the table's name
 *     ROW_STEP      the pixels that it moves at once, and step_overlay() for that many
 *     row_copy(), row_fill(), row_overlay() and row_overlay_mirrored(), for the widths of strips
 *     glyphs()
 *     Texture       a `surface`, and `fast` if texel_groups() can read it; texture_prepare() */
#pragma once

#include "engine/blitter_strips.h"
#include "engine/clip.h"
#include <string.h>

/* From this many steps, the start-up of a string instruction pays. */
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

static void copy(const Block *block)
{
    const int width = block->width;
    if (block->target_pitch == width && block->source_pitch == width) {
        memcpy(block->target, block->source, (size_t)width * (size_t)block->height);
    } else if (width >= 4 * STRIP_MAX) {
        /* Row by row, which suits the cache. */
        for (ptrdiff_t y = 0; y < block->height; y++) {
            uint8_t *target = block->target + y * block->target_pitch;
            const uint8_t *source = block->source + y * block->source_pitch;
            if (width >= LONG_ROW) {
                memcpy(target, source, (size_t)width);
                continue;
            }
            for (int x = 0; x < width - STRIP_MAX; x += STRIP_MAX)
                row_copy(target + x, source + x, STRIP_MAX);
            row_copy(target + width - STRIP_MAX, source + width - STRIP_MAX, STRIP_MAX);
        }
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

ALWAYS_INLINE void overlay_rows(uint8_t *target, int pitch, const Sprite *sprite, int width)
{
    const Surface *image = &sprite->image;
    strip(OVERLAY,
          &(Block){target, image->pixels, sprite->masks, pitch, image->pitch, width, image->height},
          0, width);
}

static void sprite_16(uint8_t *target, int pitch, const Sprite *sprite)
{
    overlay_rows(target, pitch, sprite, 16);
}

static void sprite_32(uint8_t *target, int pitch, const Sprite *sprite)
{
    overlay_rows(target, pitch, sprite, 32);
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
    if (width >= STRIP_MAX && pitch == width)
        memset(target, colour, (size_t)width * (size_t)height);
    else if (width >= 16)
        fill_in_steps(target, pitch, width, height, word_of(colour), 16);
    else if (width >= WORD_SIZE)
        fill_in_steps(target, pitch, width, height, word_of(colour), WORD_SIZE);
    else
        for (int x = 0; x < width; x++)
            fill_in_steps(target + x, pitch, 1, height, colour, 1);
}

typedef struct {
    const CellBlock *cells;
    const PlaneMoment *moment;
} CellJob;

/* One strip of each cell. `side` is that of whole square cells, or 0 for any part of any cell. */
ALWAYS_INLINE void paint_strips(const CellJob *job, int x, int width, int side)
{
    const CellBlock cells = *job->cells;
    const Plane *plane = job->moment->plane;
    const Size cell = side ? (Size){side, side} : plane->lattice.cell;
    const Rect part = side ? (Rect){0, 0, side, side} : cells.part;
    const uint32_t partial_count = plane->record->partial_count;
    const uint32_t still_count = plane->record->still_count;
    const ptrdiff_t cell_bytes = (ptrdiff_t)cell.width * cell.height;
    const ptrdiff_t start = (ptrdiff_t)part.y * cell.width + part.x + x - cell_bytes;
    const uint8_t *pixels = plane->pixels;
    const uint8_t *masks = plane->masks;
    Block block = {.target_pitch = cells.pitch, .source_pitch = cell.width, .height = part.height};

    for (ptrdiff_t y = 0; y < cells.rows; y++) {
        const uint16_t *ids = plane_row(plane, &cells, y);
        const uint16_t *end = ids + cells.columns;
        block.target = cells.target + y * part.height * cells.pitch + x;
        for (; ids < end; ids++, block.target += part.width) {
            const uint32_t id = *ids <= still_count ? *ids : plane_still_id(job->moment, *ids);
            if (id == 0)
                continue;
            const ptrdiff_t offset = start + (ptrdiff_t)id * cell_bytes;
            block.source = pixels + offset;
            if (id > partial_count) {
                strip(COPY, &block, 0, width);
            } else {
                block.masks = masks + offset;
                strip(OVERLAY, &block, 0, width);
            }
        }
    }
}

ALWAYS_INLINE void cell_strips(const void *job, int x, int width)
{
    paint_strips(job, x, width, 0);
}

static void paint_cells(const CellBlock *cells, const void *moment)
{
    const CellJob job = {cells, moment};
    const Size cell = job.moment->plane->lattice.cell;
    const bool whole_squares = cell.width == cell.height && cells->part.width == cell.width &&
                               cells->part.height == cell.height;
    if (whole_squares && cell.width == 16)
        paint_strips(&job, 0, 16, 16);
    else if (whole_squares && cell.width == 8)
        paint_strips(&job, 0, 8, 8);
    else
        strips(cell_strips, &job, cells->part.width);
}

/* The part of a span from `first` on. */
ALWAYS_INLINE TexelSpan span_from(const TexelSpan *span, int first, int count)
{
    return (TexelSpan){span->target + first,           count,        span->u + first * span->u_step,
                       span->v + first * span->v_step, span->u_step, span->v_step};
}

ALWAYS_INLINE void fetch_span(const TexelSpan *span, const Texture *texture)
{
    if (!texture->fast || span->count < TEXEL_GROUP) {
        for (int x = 0; x < span->count; x++) {
            const TexelSpan at = span_from(span, x, 1);
            *at.target = *pixel_address(&texture->surface, fixed_to_int(at.u), fixed_to_int(at.v));
        }
        return;
    }
    /* The odd pixels take a whole group, which the next overlaps. */
    const int odd = (span->count - 1) % TEXEL_GROUP + 1;
    texel_groups(span_from(span, 0, TEXEL_GROUP), texture);
    if (odd < span->count)
        texel_groups(span_from(span, odd, span->count - odd), texture);
}

ALWAYS_INLINE void overlay_span(const TexelSpan *span, const Texture *texture)
{
    enum { PIECE = 512 };
    uint8_t fetched[PIECE];
    for (int first = 0; first < span->count; first += PIECE) {
        TexelSpan piece = span_from(span, first, int_min(span->count - first, PIECE));
        uint8_t *target = piece.target;
        piece.target = fetched;
        fetch_span(&piece, texture);
        for (int x = 0; x < piece.count && piece.count >= ROW_STEP; x += ROW_STEP)
            step_overlay(target + int_min(x, piece.count - ROW_STEP),
                         fetched + int_min(x, piece.count - ROW_STEP));
        for (int x = 0; x < piece.count && piece.count < ROW_STEP; x++)
            target[x] = fetched[x] != 0 ? fetched[x] : target[x];
    }
}

static void texels(const TexelSpan *spans, int count, const Surface *surface, QuadMode mode)
{
    Texture texture;
    texture_prepare(&texture, surface);
    for (int i = 0; i < count && mode == QUAD_OPAQUE; i++)
        fetch_span(&spans[i], &texture);
    for (int i = 0; i < count && mode == QUAD_TRANSPARENT; i++)
        overlay_span(&spans[i], &texture);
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
    .sprite_16 = sprite_16,
    .sprite_32 = sprite_32,
    .overlay_mirrored = overlay_mirrored,
    .fill = fill,
    .paint_cells = paint_cells,
    .glyphs = glyphs,
    .texels = texels,
    .spread = spread,
};
