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

static bool covers(const Edges *edges, int x, int y)
{
    return edges->left <= x && x < edges->right && edges->top <= y && y < edges->bottom;
}

static bool rects_cover(const Edges *first, const Edges *end, int x, int y)
{
    for (const Edges *rect = first_past(first, end, x); rect < end && rect->left <= x; rect++)
        if (covers(rect, x, y))
            return true;
    return false;
}

static const Edges *rects_of(const ShapeSearch *search, const PackShape *shape)
{
    return (const Edges *)pack_items(&search->world->solids->rects) + shape->first_rect;
}

/* Whether the shape covers `centre`, which is a point within its bounds. */
NEVER_INLINE bool holds(const ShapeSearch *search, const PackShape *shape, Point centre)
{
    const Edges *first = rects_of(search, shape);
    return shape->rect_count == 0 ||
           rects_cover(first, first + shape->rect_count, centre.x - shape->bounds.left,
                       centre.y - shape->bounds.top);
}

void solid_shape_search(ShapeSearch *search, const PackShape *shape, Point shift,
                        unsigned inherited)
{
    unsigned kind = shape->flags & SHAPE_INHERITS ? inherited : shape->flags;
    kind &= SHAPE_SOLID | SHAPE_PLATFORM;
    if (kind == 0)
        return;
    if (kind & SHAPE_SOLID && search->mover) {
        const Point centre = point_subtract(rect_centre(*search->mover), shift);
        if (covers(&shape->bounds, centre.x, centre.y) && holds(search, shape, centre))
            return;
    }
    kind |= shape->flags & SHAPE_SLOPED;
    if (shape->rect_count == 0) {
        search_add(search, edges_moved(shape->bounds, shift.x, shift.y), kind);
        return;
    }
    const Point corner = {shape->bounds.left + shift.x, shape->bounds.top + shift.y};
    const Edges area = edges_moved(search->area, -corner.x, -corner.y);
    const Edges *rect = rects_of(search, shape);
    const Edges *end = rect + shape->rect_count;
    for (rect = first_past(rect, end, area.left); rect < end && rect->left < area.right; rect++)
        if (rect->top < area.bottom && area.top < rect->bottom)
            search_add(search, edges_moved(*rect, corner.x, corner.y), kind);
}
