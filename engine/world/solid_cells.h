/* Layers that have only whole cells, on an orthogonal grid. */
#pragma once

#include "engine/world/solids.h"

/* How much of `step` the box can take before it enters a cell of one of `kinds`. */
int solid_cells_across(const World *world, const Edges *box, int step, unsigned kinds,
                       LayerMask ignores);
int solid_cells_down(const World *world, const Edges *box, int step, unsigned kinds,
                     LayerMask ignores);

/* Whether a solid cell overlaps `area`, and the bounds of the solid pixels there. */
bool solid_cells_touch(const World *world, const Edges *area, LayerMask ignores);
Edges solid_cells_bounds(const World *world, const Edges *area, LayerMask ignores);

/* The layer's columns and rows that `area` touches. */
ALWAYS_INLINE Edges cells_under(const Layer *layer, const Edges *area)
{
    const PackWorld *record = layer->world->record;
    const Edges on_grid = edges_moved(*area, -layer->corner.x, -layer->corner.y);
    const int width = record->tile_width;
    const int height = record->tile_height;
    if (RARELY((on_grid.left | on_grid.top) < 0))
        return (Edges){int_max(on_grid.left, 0) / width, int_max(on_grid.top, 0) / height,
                       int_min(first_from(on_grid.right, width), record->columns),
                       int_min(first_from(on_grid.bottom, height), record->rows)};
    return (Edges){on_grid.left / width, on_grid.top / height,
                   int_min((on_grid.right - 1) / width + 1, record->columns),
                   int_min((on_grid.bottom - 1) / height + 1, record->rows)};
}

ALWAYS_INLINE Edges cell_edges(const Layer *layer, int column, int row)
{
    const Size size = {layer->world->record->tile_width, layer->world->record->tile_height};
    const Point corner = {column * size.width, row * size.height};
    return edges_of(rect_at(point_add(layer->corner, corner), size));
}

/* `offsets` is the world's `cell_offsets`. A loop that knows it to be NULL saves the test. */
ALWAYS_INLINE const uint16_t *cell_row(const Layer *layer, int row, const uint32_t *offsets)
{
    const int columns = layer->world->record->columns;
    return layer->grid + (offsets ? (int)offsets[columns + row] : row * columns);
}

ALWAYS_INLINE int cell_in_row(const uint16_t *row, int column, const uint32_t *offsets)
{
    return row[offsets ? (int)offsets[column] : column];
}

/* `number` is that of a tile, and not 0. */
ALWAYS_INLINE unsigned cell_kind(const Layer *layer, int number)
{
    return layer->kind | layer->world->tile_kinds[number - 1];
}
