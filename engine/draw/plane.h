/* Opens and draws one plane of a world. */
#pragma once

#include "engine/draw/blitter/plane_cells.h"
#include "engine/draw/cells.h"

Plane plane_open(const PackPlane *record);

/* The pixels of a cell that is not animated, whose id is `index` + 1. */
static inline Surface plane_cell_surface(const PackPlane *record, uint32_t index)
{
    const size_t cell_bytes = (size_t)record->cell_width * (size_t)record->cell_height;
    return (Surface){.pixels = (uint8_t *)pack_items(&record->pixels) + index * cell_bytes,
                     .width = record->cell_width,
                     .height = record->cell_height,
                     .pitch = record->cell_width};
}

/* In the calls below, `scroll` is the plane's pixel at the target's top left corner. */

/* Whether the plane is sure to set every pixel of a target of that size. */
bool plane_covers(const Plane *plane, Size size, Point scroll);

/* The first draws the opaque pixels, and the second the translucent ones. Blending the same pixels
 * twice would show, so repaint what is behind them first. */
void plane_draw(const Surface *target, const PlaneMoment *moment, Point scroll);
void plane_blend(const Surface *target, const PlaneMoment *moment, Point scroll);
