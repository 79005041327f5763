/* What stops a box. It is found in one of two ways:
 *
 *     solid_cells.c     layers that have only whole cells, on an orthogonal grid, are tested a
 *                       row or column of cells at a time
 *     solid_search.c    any other shape was cut into collision rectangles by the command, and a
 *                       search collects those in an area (with solid_tiles.c and solid_shapes.c).
 *                       A solid mover is one more rectangle
 *
 * A "kind" is a set of the flags SHAPE_SOLID and SHAPE_PLATFORM, and for a collision rectangle also
 * SHAPE_SLOPED. Whatever takes `ignores` leaves out those layers. */
#pragma once

#include "engine/base/compiler.h"
#include "engine/world/world.h"

/* The first column or row that starts at or after `position`. */
static inline int first_from(int position, int size)
{
    return position > 0 ? (position - 1) / size + 1 : 0;
}

static inline Edges edges_of(Rect rect)
{
    return (Edges){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline Edges edges_moved(Edges edges, int x, int y)
{
    return (Edges){edges.left + x, edges.top + y, edges.right + x, edges.bottom + y};
}

static inline bool edges_overlap(const Edges *a, const Edges *b)
{
    return a->left < b->right && b->left < a->right && a->top < b->bottom && b->top < a->bottom;
}

static inline bool edges_are_empty(Edges edges)
{
    return edges.left >= edges.right || edges.top >= edges.bottom;
}

#define NO_BOUNDS ((Edges){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

/* Enlarges `bounds`, which starts as NO_BOUNDS, to hold the part of `rect` that is in `area`. */
static inline void bounds_add(Edges *bounds, Edges rect, const Edges *area)
{
    *bounds = (Edges){int_min(bounds->left, int_max(rect.left, area->left)),
                      int_min(bounds->top, int_max(rect.top, area->top)),
                      int_max(bounds->right, int_min(rect.right, area->right)),
                      int_max(bounds->bottom, int_min(rect.bottom, area->bottom))};
}

static inline bool solid_mover_is_ignored(const SolidMover *solid, LayerMask ignores)
{
    return (solid->layer ? solid->layer->mask : UNNAMED_LAYERS) & ignores;
}

static inline Blocked blocked_of(Point step, Point taken)
{
    return (Blocked){.left = step.x < taken.x,
                     .right = taken.x < step.x,
                     .up = step.y < taken.y,
                     .down = taken.y < step.y};
}

typedef struct {
    Edges edges;
    unsigned kind;
} CollisionRect;

enum { SEARCH_CAPACITY = 96 };

/* A search for the collision rectangles in an area. To pass more state to `make_room`, make this
 * the first member of a larger struct. */
typedef struct ShapeSearch {
    Edges area;
    const World *world;
    LayerMask ignores;

    /* Called when `rects` is full. It must move `end` back. */
    void (*make_room)(struct ShapeSearch *search);

    unsigned kinds;     /* of all the rectangles that were found */
    CollisionRect *end; /* of those in `rects` */
    CollisionRect rects[SEARCH_CAPACITY];
} ShapeSearch;

ALWAYS_INLINE void search_add(ShapeSearch *search, Edges edges, unsigned kind)
{
    *search->end++ = (CollisionRect){edges, kind};
    search->kinds |= kind;
    if (RARELY(search->end == search->rects + SEARCH_CAPACITY))
        search->make_room(search);
}

/* Finds every rectangle that overlaps the area, of the shapes that now stop a box. Set `area`,
 * `world`, `ignores` and `make_room` first. */
FAST_CALL void solid_shapes_search(ShapeSearch *search);

/* The part of that search that is for one tile layer. */
FAST_CALL void solid_tiles_search(const Layer *layer, ShapeSearch *search);

/* The part that is for one shape, whose bounds overlap the area once they are moved by `shift`.
 * `kind` is what it is now. */
FAST_CALL void solid_shape_search(ShapeSearch *search, const PackShape *shape, Point shift,
                                  unsigned kind);

/* `inherited` is the kind of the shape's tile or layer, for a shape that has none of its own. */
static inline unsigned shape_kind(const PackShape *shape, unsigned inherited)
{
    return (shape->flags & SHAPE_INHERITS ? inherited : shape->flags) &
           (SHAPE_SOLID | SHAPE_PLATFORM);
}
