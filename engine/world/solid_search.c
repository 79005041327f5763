/* Finds the collision rectangles of the objects, tiles and solid movers in an area. */
#include "engine/world/solids.h"

/* A shape may be listed in several of the squares that a search visits. It is taken only in the
 * first of them. Squares are compared modulo the size of the table, since that repeats. */
static bool is_first_met(const PackBuckets *buckets, const PackShape *shape, Point square,
                         Point first)
{
    const int left = (shape->bounds.left - PACK_BUCKET_MARGIN) >> buckets->shift;
    const int top = (shape->bounds.top - PACK_BUCKET_MARGIN) >> buckets->shift;
    return !((int_max(left, first.x) ^ square.x) & ((1 << buckets->column_bits) - 1)) &&
           !((int_max(top, first.y) ^ square.y) & ((1 << buckets->row_bits) - 1));
}

static unsigned object_kind(const ShapeSearch *search, const PackShape *shape)
{
    const Layer *layer = &search->world->layers[shape->layer];
    const unsigned position = search->world->object_switches[shape->object];
    if (position == SWITCHED_OFF || layer->mask & search->ignores)
        return 0;
    if (position == SWITCHED_ON)
        return shape_kind(shape, layer->kind ? layer->kind : SHAPE_SOLID);
    return shape->flags & SHAPE_STARTS_OFF ? 0 : shape_kind(shape, layer->kind);
}

/* `first` is NULL if this is the only square of the search. */
ALWAYS_INLINE void search_bucket(ShapeSearch *search, Point square, const Point *first)
{
    const PackSolids *solids = search->world->solids;
    const PackBuckets *buckets = &solids->buckets;
    const uint32_t *start = (const uint32_t *)pack_items(&buckets->starts) +
                            ((square.y & ((1 << buckets->row_bits) - 1)) << buckets->column_bits) +
                            (square.x & ((1 << buckets->column_bits) - 1));
    const uint32_t *indices = pack_items(&buckets->shapes);
    const PackShape *shapes = pack_items(&solids->shapes);
    for (const uint32_t *index = indices + start[0], *end = indices + start[1]; index < end;
         index++) {
        const PackShape *shape = &shapes[*index];
        if (RARELY(edges_overlap(&shape->bounds, &search->area)) &&
            (!first || is_first_met(buckets, shape, square, *first)))
            solid_shape_search(search, shape, (Point){0, 0}, object_kind(search, shape));
    }
}

NEVER_INLINE void search_buckets(ShapeSearch *search, Point first)
{
    const PackBuckets *buckets = &search->world->solids->buckets;
    const Edges *area = &search->area;
    const Point last = {int_clamp((area->right - 1 - PACK_BUCKET_MARGIN) >> buckets->shift, first.x,
                                  first.x + (1 << buckets->column_bits) - 1),
                        int_clamp((area->bottom - 1 - PACK_BUCKET_MARGIN) >> buckets->shift,
                                  first.y, first.y + (1 << buckets->row_bits) - 1)};
    for (Point square = first; square.y <= last.y; square.y++)
        for (square.x = first.x; square.x <= last.x; square.x++)
            search_bucket(search, square, &first);
}

/* Goes through the spatial hash: see PackBuckets. Most moves need only one square. */
static void search_objects(ShapeSearch *search)
{
    const uint32_t shift = search->world->solids->buckets.shift;
    const Edges *area = &search->area;
    const Point first = {area->left >> shift, area->top >> shift};
    if (USUALLY(area->right <= area->left + PACK_BUCKET_MARGIN &&
                area->bottom <= area->top + PACK_BUCKET_MARGIN))
        search_bucket(search, first, NULL);
    else
        search_buckets(search, first);
}

NEVER_INLINE void search_movers(ShapeSearch *search)
{
    const SolidMover *solid = search->world->solid_movers;
    for (const SolidMover *end = solid + search->world->solid_mover_count; solid < end; solid++)
        if (edges_overlap(&solid->edges, &search->area) && solid->kind != 0 &&
            !solid_mover_is_ignored(solid, search->ignores))
            search_add(search, solid->edges, solid->kind);
}

FAST_CALL void solid_shapes_search(ShapeSearch *search)
{
    search->kinds = 0;
    search->end = search->rects;
    if (search->world->objects_stop)
        search_objects(search);
    for (const Layer *layer = search->world->with_shapes; layer; layer = layer->next_barrier)
        if (!(layer->mask & search->ignores))
            solid_tiles_search(layer, search);
    if (search->world->solid_mover_count > 0)
        search_movers(search);
}
