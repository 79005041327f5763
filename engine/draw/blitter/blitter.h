/* The inner loops of all drawing. They take blocks that are already clipped and not empty.
 *
 * They are written once, in loops.h, and compiled for each tier on top of its own row
 * operations: tier_base.c and tier_sse2.c. Both tiers give the same pixels. */
#pragma once

#include "engine/draw/blitter/plane_cells.h"
#include "engine/draw/draw.h"
#include <tileboot/fixed.h>
#include <tileboot/quad.h>
#include <tileboot/sprite.h>
#include <tileboot/text.h>

/* A negative source pitch turns the picture upside down. */
typedef struct {
    uint8_t *target;
    const uint8_t *source;
    const uint8_t *masks; /* for overlays: 0xFF where the source is colour 0, and 0 elsewhere */
    int target_pitch, source_pitch;
    int width, height;
} Block;

/* Part of one row of a quad, and where in the texture its pixels come from. */
typedef struct {
    uint8_t *target;
    int count;
    Fixed u, v, u_step, v_step;
} TexelSpan;

typedef struct {
    void (*copy)(const Block *block);
    void (*overlay)(const Block *block);          /* all but colour 0 */
    void (*overlay_mirrored)(const Block *block); /* the same, right to left */
    void (*overlay_keyed)(const Block *block);    /* as `overlay`, slower, but with no masks */

    /* Copies each row from column `x` plus its offset. Beyond `source_width`, or before 0, is
     * black. */
    void (*copy_shifted)(const Block *block, int source_width, int x, const int16_t *offsets);

    void (*fill)(uint8_t *target, int pitch, int width, int height, uint8_t colour);

    /* Its context is a PlaneMoment. */
    CellPainter *paint_cells;

    void (*glyphs)(uint8_t *target, int pitch, const Font *font, const char *text, int count,
                   uint8_t colour);
    void (*texels)(const TexelSpan *spans, int count, const Surface *texture, QuadMode mode);

    /* For each source pixel, `run` bytes of its 32-bit pattern. May write 31 bytes too many. */
    void (*spread)(uint8_t *target, const uint8_t *source, int count, const uint32_t *patterns,
                   int run);
} Blitter;

extern const Blitter blitter_base, blitter_sse2;

static inline const Blitter *blitter_for(const Surface *surface)
{
    return surface->tier == TIER_SSE2 ? &blitter_sse2 : &blitter_base;
}

/* Copies as much as `target` holds from `source`, whose rows are `source_pitch` bytes apart. */
static inline void blitter_copy(const Surface *target, const uint8_t *source, int source_pitch)
{
    blitter_for(target)->copy(&(Block){.target = target->pixels,
                                       .source = source,
                                       .target_pitch = target->pitch,
                                       .source_pitch = source_pitch,
                                       .width = target->width,
                                       .height = target->height});
}
