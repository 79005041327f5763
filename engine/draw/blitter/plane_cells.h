/* What the inner loops read of a plane: its cells, and the step that each animation is at.
 *
 * The grid holds an id for each cell. 0 is empty. Then come the ids of the partial cells, which
 * have transparent pixels, then those of the solid cells, and last those of the animations. */
#pragma once

#include "engine/base/animation.h"
#include "engine/draw/blitter/compiled.h"
#include "engine/draw/cells.h"

typedef struct Plane {
    const PackPlane *record;
    GridLayout layout;
    const uint16_t *grid; /* the pack's, or a dynamic layer's copy */
    const uint8_t *pixels;
    const uint8_t *masks;                  /* of the partial cells */
    const CompiledSprite *const *compiled; /* of each partial cell, by id - 1; some may be NULL */
    const PackAnimation *animations;
    const uint16_t *steps;
    uint32_t solid_count;         /* of the cells in the pack's grid that are solid at all times */
    bool changes;                 /* it belongs to a dynamic layer */
    const struct Plane *occluder; /* see engine/world/occlusion.h */
} Plane;

/* A plane, and what its animations show now. */
typedef struct {
    const Plane *plane;
    const Playhead *playheads;
} PlaneMoment;

/* NULL for a cell that is not animated. */
static inline const PackAnimation *plane_animation(const Plane *plane, uint32_t id)
{
    const uint32_t still_count = plane->record->still_count;
    return id > still_count ? &plane->animations[id - still_count - 1] : NULL;
}

/* The id of the cell that an animation shows now. */
static inline uint32_t plane_still_id(const PlaneMoment *moment, uint32_t id)
{
    const Plane *plane = moment->plane;
    const PackAnimation *animation = &plane->animations[id - plane->record->still_count - 1];
    return plane->steps[animation->first_step + moment->playheads[animation->timing].step];
}

/* The ids in one row of a block. */
static inline const uint16_t *plane_row(const Plane *plane, const CellBlock *cells, ptrdiff_t row)
{
    return plane->grid + (cells->first.y + row) * plane->layout.columns + cells->first.x;
}
