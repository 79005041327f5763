/* What stops a box. It is found in one of two ways:
 *
 *     solid_cells.c     layers that have only whole cells, on an orthogonal grid, are tested a
 *                       row or column of cells at a time
 *     solid_search.c    any other shape was cut into collision rectangles by the command, and a
 *                       search collects those in an area (with solid_tiles.c and solid_shapes.c)
 *
 * A "kind" is a set of the flags SHAPE_SOLID and SHAPE_PLATFORM, and for a collision rectangle also
 * SHAPE_SLOPED and RECT_IS_CELL. */
#pragma once

#include "engine/base/compiler.h"
#include "engine/world/world.h"

/* The rectangle is a whole cell, which does not stop a box that is in it already. */
enum { RECT_IS_CELL = 1 << 6 };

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

static inline Blocked blocked_of(Point step, Point taken)
{
    return (Blocked){.left = step.x < taken.x,
                     .right = taken.x < step.x,
                     .up = step.y < taken.y,
                     .down = taken.y < step.y};
}

/* How much of `step` the box can take before it enters a cell of one of `kinds`. */
int solid_cells_across(const World *world, const Edges *box, int step, unsigned kinds);
int solid_cells_down(const World *world, const Edges *box, int step, unsigned kinds);

/* world_move() and world_touches_solid(), for the layers of whole cells alone. */
Blocked solid_cells_move(const World *world, Rect *box, Point step);
bool solid_cells_touch(const World *world, Rect box);

typedef struct {
    Edges edges;
    unsigned kind;
} CollisionRect;

enum { SEARCH_CAPACITY = 96 };

/* A search for the collision rectangles in an area. To pass more state to `make_room`, make this
 * the first member of a larger struct. */
typedef struct ShapeSearch {
    Edges area;
    const Rect *mover; /* or NULL; a solid shape over its centre is skipped, so it can get out */
    const World *world;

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
 * `mover`, `world` and `make_room` first. */
void solid_shapes_search(ShapeSearch *search);

/* The part of that search that is for one tile layer. */
void solid_tiles_search(const Layer *layer, ShapeSearch *search);

/* The part that is for one shape, whose bounds overlap the area once they are moved by `shift`.
 * `inherited` is the kind of its tile or layer, for a shape that has none of its own. */
void solid_shape_search(ShapeSearch *search, const PackShape *shape, Point shift,
                        unsigned inherited);
