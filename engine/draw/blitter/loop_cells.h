/* Painting a plane's cells. Part of loops.h. */
#pragma once

#include "engine/draw/blitter/loop_strips.h"

typedef struct {
    const CellBlock *cells;
    const PlaneMoment *moment;
} CellJob;

/* A row or a column of cells. It is walked by steps, because a 486 is slow to multiply. */
typedef struct {
    int count;
    ptrdiff_t id_step, target_step;
} Line;

/* The facts about a block that are constants in one copy of the loop. The commonest cases each get
 * a copy, in which the compiler unrolls the rows and folds the offsets. */
typedef struct {
    int side; /* of square cells; 0 if it is not a constant */
    bool is_whole_width, is_whole_height;
    int pitch; /* of the target; 0 if it is not a constant */
} Known;

/* The block's part of each cell, in constants where it can be. */
ALWAYS_INLINE Rect known_part(const CellBlock *cells, Size cell, Known known)
{
    return (Rect){known.is_whole_width ? 0 : cells->part.x,
                  known.is_whole_height ? 0 : cells->part.y,
                  known.is_whole_width ? cell.width : cells->part.width,
                  known.is_whole_height ? cell.height : cells->part.height};
}

/* Paints one strip of each cell of the block: `width` columns, from the part's column `x`. */
ALWAYS_INLINE void paint_strips(const CellJob *job, int x, int width, Known known)
{
    const CellBlock *cells = job->cells;
    const Plane *plane = job->moment->plane;
    const Size cell = known.side ? (Size){known.side, known.side} : plane->layout.cell;
    const Rect part = known_part(cells, cell, known);
    const int pitch = known.pitch ? known.pitch : cells->pitch;
    const uint32_t partial_count = plane->record->partial_count;
    const uint32_t still_count = plane->record->still_count;
    const ptrdiff_t cell_bytes = (ptrdiff_t)cell.width * cell.height;
    const ptrdiff_t start = (ptrdiff_t)part.y * cell.width + part.x + x - cell_bytes;
    const uint8_t *pixels = plane->pixels;
    const uint8_t *masks = plane->masks;
    const bool may_be_compiled = part.width == cell.width && part.height == cell.height &&
                                 !HAS_VECTORS && compiled_suits(TIER_BASE, pitch);
    Block block = {.target_pitch = pitch, .source_pitch = cell.width, .height = part.height};

    const uint16_t *first = plane_row(plane, cells, 0);
    Line across = {cells->columns, 1, part.width};
    Line down = {cells->rows, plane->layout.columns, (ptrdiff_t)part.height * pitch};
    if (!known.is_whole_width && cells->columns == 1) { /* walk a side edge in the inner loop */
        across = down;
        down.count = 1;
    }

    for (uint8_t *corner = cells->target + x; down.count > 0;
         down.count--, first += down.id_step, corner += down.target_step) {
        const uint16_t *ids = first;
        block.target = corner;
        for (int left = across.count; left > 0;
             left--, ids += across.id_step, block.target += across.target_step) {
            if (*ids == 0)
                continue;
            const uint32_t id = *ids <= still_count ? *ids : plane_still_id(job->moment, *ids);
            if (id == 0)
                continue;
            const ptrdiff_t offset = start + (ptrdiff_t)id * cell_bytes;
            block.source = pixels + offset;
            if (id > partial_count) {
                strip(COPY, &block, 0, width);
            } else if (may_be_compiled && plane->compiled[id - 1]) {
                if (x == 0) /* this draws the whole cell, so only once */
                    compiled_draw(block.target, plane->compiled[id - 1]);
            } else {
                block.masks = masks + offset;
                strip(OVERLAY, &block, 0, width);
            }
        }
    }
}

ALWAYS_INLINE void any_strips(const void *job, int x, int width)
{
    paint_strips(job, x, width, (Known){0});
}

ALWAYS_INLINE void side_edge_strips(const void *job, int x, int width)
{
    paint_strips(job, x, width, (Known){16, .is_whole_height = true, .pitch = COMPILED_PITCH});
}

/* Each copy is a function of its own, so that none pays for another's registers and set-up. "Usual"
 * is the base tier on a target 320 wide. */
#define PAINTER(name, body)                                                                        \
    NEVER_INLINE void name(const CellBlock *cells, const void *moment)                             \
    {                                                                                              \
        const CellJob job = {cells, moment};                                                       \
        body;                                                                                      \
    }

PAINTER(paint_any, strips(any_strips, &job, cells->part.width))
PAINTER(paint_16, paint_strips(&job, 0, 16, (Known){16, true, true, 0}))
PAINTER(paint_8, paint_strips(&job, 0, 8, (Known){8, true, true, 0}))
PAINTER(paint_usual_16, paint_strips(&job, 0, 16, (Known){16, true, true, COMPILED_PITCH}))
PAINTER(paint_usual_8, paint_strips(&job, 0, 8, (Known){8, true, true, COMPILED_PITCH}))
PAINTER(paint_usual_top_edge, paint_strips(&job, 0, 16, (Known){16, true, false, COMPILED_PITCH}))
PAINTER(paint_usual_side_edge, strips(side_edge_strips, &job, cells->part.width & 15))

static void paint_cells(const CellBlock *cells, const void *moment)
{
    const Size cell = ((const PlaneMoment *)moment)->plane->layout.cell;
    const int side = cell.width == cell.height ? cell.width : 0;
    const bool is_wide = cells->part.width == side, is_high = cells->part.height == side;
    const bool is_usual = !HAS_VECTORS && compiled_suits(TIER_BASE, cells->pitch);
    if (is_wide && is_high && side == 16)
        (is_usual ? paint_usual_16 : paint_16)(cells, moment);
    else if (is_wide && is_high && side == 8)
        (is_usual ? paint_usual_8 : paint_8)(cells, moment);
    else if (is_usual && side == 16 && (is_wide || is_high))
        (is_wide ? paint_usual_top_edge : paint_usual_side_edge)(cells, moment);
    else
        paint_any(cells, moment);
}
