/* The first steps of a search for collision rectangles, which are all that most moves need. They
 * are inline for world_move(), where calls would add a fifth to its cost. All else uses
 * solid_shapes_search(). */
#pragma once

#include "engine/world/solids.h"

/* `number` is the cell's tile, and `corner` is measured from the grid's. */
void solid_cell_search(const Layer *layer, ShapeSearch *search, int number, Point corner);

/* For a layer that is not plain, and for an area that needs several buckets. */
void solid_grid_search(const Layer *layer, ShapeSearch *search);
void solid_buckets_search(ShapeSearch *search);

/* Where, from the grid's corner, a cell's corner must be for its shapes to reach the area. */
ALWAYS_INLINE Edges corners_near(const Layer *layer, const Edges *area)
{
    return (Edges){area->left + layer->margins.left, area->top + layer->margins.top,
                   area->right + layer->margins.right, area->bottom + layer->margins.bottom};
}

/* It steps to the far edges, since a division takes a 486 as long as 40 additions. */
ALWAYS_INLINE void scan_plain_layer(const Layer *layer, ShapeSearch *search)
{
    const PackWorld *record = layer->world->record;
    const Edges corners = corners_near(layer, &search->area);
    const int right = int_min(corners.right, record->columns * record->tile_width);
    const int column = first_from(corners.left, record->tile_width);
    const int left = column * record->tile_width;
    if (left >= right)
        return;
    const int bottom = int_min(corners.bottom, record->rows * record->tile_height);
    int row = first_from(corners.top, record->tile_height);
    for (int y = row * record->tile_height; y < bottom; y += record->tile_height, row++) {
        const uint16_t *number = layer->grid + (ptrdiff_t)row * record->columns + column;
        for (int x = left; x < right; x += record->tile_width, number++)
            if (RARELY(*number != 0))
                solid_cell_search(layer, search, *number, (Point){x, y});
    }
}

/* The indices of a square's shapes. */
typedef struct {
    const uint32_t *first, *end;
} Bucket;

ALWAYS_INLINE Bucket bucket_of(const PackBuckets *buckets, Point square)
{
    const uint32_t *start = (const uint32_t *)pack_items(&buckets->starts) +
                            ((square.y & ((1 << buckets->row_bits) - 1)) << buckets->column_bits) +
                            (square.x & ((1 << buckets->column_bits) - 1));
    const uint32_t *indices = pack_items(&buckets->shapes);
    return (Bucket){indices + start[0], indices + start[1]};
}

ALWAYS_INLINE void search_object(ShapeSearch *search, const PackShape *shape)
{
    solid_shape_search(search, shape, (Point){0, 0}, search->world->layers[shape->layer].kind);
}

ALWAYS_INLINE void scan_objects(const PackSolids *solids, ShapeSearch *search)
{
    const Edges area = search->area;
    if (RARELY(area.right > area.left + PACK_BUCKET_MARGIN ||
               area.bottom > area.top + PACK_BUCKET_MARGIN)) {
        solid_buckets_search(search);
        return;
    }
    const uint32_t shift = solids->buckets.shift;
    const Bucket bucket =
        bucket_of(&solids->buckets, (Point){area.left >> shift, area.top >> shift});
    const PackShape *shapes = pack_items(&solids->shapes);
    for (const uint32_t *index = bucket.first; index < bucket.end; index++)
        if (RARELY(edges_overlap(&shapes[*index].bounds, &area)))
            search_object(search, &shapes[*index]);
}

/* As solid_shapes_search(). */
ALWAYS_INLINE void solid_shapes_scan(const World *world, ShapeSearch *search)
{
    search->kinds = 0;
    search->end = search->rects;
    if (world->objects_stop)
        scan_objects(world->solids, search);
    for (const Layer *layer = world->with_shapes; layer; layer = layer->next_barrier) {
        if (layer->is_plain)
            scan_plain_layer(layer, search);
        else
            solid_grid_search(layer, search);
    }
}
