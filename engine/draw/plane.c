#include "engine/draw/plane.h"
#include "engine/draw/blitter/blend.h"
#include "engine/draw/compile.h"

static uint32_t count_between(const PackList *list, uint32_t above, uint32_t highest)
{
    const uint16_t *ids = pack_items(list);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        count += ids[i] > above && ids[i] <= highest;
    return count;
}

static uint32_t count_solid(const PackPlane *record)
{
    const bool animations_are_solid =
        count_between(&record->steps, record->partial_count, PACK_MAX_ID) == record->steps.count;
    return count_between(&record->grid, record->partial_count,
                         animations_are_solid ? PACK_MAX_ID : record->still_count);
}

static const CompiledSprite *const *compile_partial_cells(const PackPlane *record)
{
    const CompiledSprite **compiled =
        memory_alloc(record->partial_count * sizeof(const CompiledSprite *));
    size_t spent = 0;
    for (uint32_t i = 0; i < record->partial_count; i++) {
        const Surface cell = plane_cell_surface(record, i);
        compiled[i] = compiled_new(&cell, &spent);
    }
    return compiled;
}

Plane plane_open(const PackPlane *record)
{
    const uint8_t *pixels = pack_items(&record->pixels);
    const size_t cell_bytes = (size_t)record->cell_width * (size_t)record->cell_height;
    return (Plane){
        .record = record,
        .layout = {.cell = {record->cell_width, record->cell_height},
                   .columns = record->columns,
                   .rows = record->rows,
                   .repeats_x = record->flags & PACK_PLANE_REPEATS_X,
                   .repeats_y = record->flags & PACK_PLANE_REPEATS_Y},
        .grid = pack_items(&record->grid),
        .pixels = pixels,
        .masks = masks_new(pixels, record->partial_count * cell_bytes),
        .compiled = compile_partial_cells(record),
        .animations = pack_items(&record->animations),
        .steps = pack_items(&record->steps),
        .solid_count = count_solid(record),
    };
}

bool plane_covers(const Plane *plane, Size size, Point scroll)
{
    const GridLayout *layout = &plane->layout;
    const int width = layout->columns * layout->cell.width;
    const int height = layout->rows * layout->cell.height;
    const bool solid = plane->solid_count > 0 && plane->solid_count == plane->record->grid.count;
    return solid && !plane->changes &&
           (layout->repeats_x || (scroll.x >= 0 && scroll.x + size.width <= width)) &&
           (layout->repeats_y || (scroll.y >= 0 && scroll.y + size.height <= height));
}

void plane_draw(const Surface *target, const PlaneMoment *moment, Point scroll)
{
    cells_walk(target, &moment->plane->layout, scroll, blitter_for(target)->paint_cells, moment);
}

void plane_blend(const Surface *target, const PlaneMoment *moment, Point scroll)
{
    cells_walk(target, &moment->plane->layout, scroll, blend_cells, moment);
}
