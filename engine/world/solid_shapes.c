/* Finds the collision rectangles of one shape that lie in an area. */
#include "engine/world/solids.h"

/* A binary search for the first rectangle that reaches to the right of x. */
static const Edges *first_past(const Edges *low, const Edges *high, int x)
{
    if (low->right > x)
        return low;
    while (low < high) {
        const Edges *middle = low + (size_t)(high - low) / 2;
        if (middle->right > x)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

FAST_CALL void solid_shape_search(ShapeSearch *search, const PackShape *shape, Point shift,
                                  unsigned kind)
{
    if (kind == 0)
        return;
    kind |= shape->flags & SHAPE_SLOPED;
    if (shape->rect_count == 0) {
        search_add(search, edges_moved(shape->bounds, shift.x, shift.y), kind);
        return;
    }
    const Point corner = {shape->bounds.left + shift.x, shape->bounds.top + shift.y};
    const Edges area = edges_moved(search->area, -corner.x, -corner.y);
    const Edges *rect =
        (const Edges *)pack_items(&search->world->solids->rects) + shape->first_rect;
    const Edges *end = rect + shape->rect_count;
    for (rect = first_past(rect, end, area.left); rect < end && rect->left < area.right; rect++)
        if (rect->top < area.bottom && area.top < rect->bottom)
            search_add(search, edges_moved(*rect, corner.x, corner.y), kind);
}
