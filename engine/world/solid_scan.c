/* See solid_scan.h. */
#include "engine/world/solid_scan.h"

/* A shape may be in several of a search's buckets. It is taken from the first of them. */
static bool is_first_met(const PackBuckets *buckets, const PackShape *shape, Point square,
                         Point first)
{
    const int left = (shape->bounds.left - PACK_BUCKET_MARGIN) >> buckets->shift;
    const int top = (shape->bounds.top - PACK_BUCKET_MARGIN) >> buckets->shift;
    return !((int_max(left, first.x) ^ square.x) & ((1 << buckets->column_bits) - 1)) &&
           !((int_max(top, first.y) ^ square.y) & ((1 << buckets->row_bits) - 1));
}

void solid_buckets_search(ShapeSearch *search)
{
    const PackBuckets *buckets = &search->world->solids->buckets;
    const PackShape *shapes = pack_items(&search->world->solids->shapes);
    const Edges *area = &search->area;
    const Point first = {area->left >> buckets->shift, area->top >> buckets->shift};
    const Point last = {int_clamp((area->right - 1 - PACK_BUCKET_MARGIN) >> buckets->shift, first.x,
                                  first.x + (1 << buckets->column_bits) - 1),
                        int_clamp((area->bottom - 1 - PACK_BUCKET_MARGIN) >> buckets->shift,
                                  first.y, first.y + (1 << buckets->row_bits) - 1)};
    for (Point square = first; square.y <= last.y; square.y++) {
        for (square.x = first.x; square.x <= last.x; square.x++) {
            const Bucket bucket = bucket_of(buckets, square);
            for (const uint32_t *index = bucket.first; index < bucket.end; index++)
                if (edges_overlap(&shapes[*index].bounds, area) &&
                    is_first_met(buckets, &shapes[*index], square, first))
                    search_object(search, &shapes[*index]);
        }
    }
}

void solid_shapes_search(ShapeSearch *search)
{
    solid_shapes_scan(search->world, search);
}
