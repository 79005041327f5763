/* What stops a box. Layers that have only whole cells of an orthogonal grid are swept a line of
 * cells at a time (solid_cells.c). All else is made of collision rectangles, which the command has
 * cut from shapes (solid_shapes.c). */
#pragma once

#include "engine/base/compiler.h"
#include "engine/world/world.h"

/* In a rectangle's kind: it is a whole cell, which does not stop a box that is in it already. */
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

/* How much of `step` the box can take before it enters a cell that is one of `kinds` (SHAPE_SOLID,
 * SHAPE_PLATFORM). */
int solid_cells_across(const World *world, const Edges *box, int step, unsigned kinds);
int solid_cells_down(const World *world, const Edges *box, int step, unsigned kinds);

/* world_move() and world_touches_solid(), for those layers alone. */
Blocked solid_cells_move(const World *world, Rect *box, Point step);
bool solid_cells_touch(const World *world, Rect box);

typedef struct {
    Edges edges;
    unsigned kind; /* made of SHAPE_SOLID, SHAPE_PLATFORM, SHAPE_SLOPED and RECT_IS_CELL */
} CollisionRect;

enum { SEARCH_CAPACITY = 96 };

/* A search for collision rectangles. To give `make_room` more to work with, make this a struct's
 * first member. */
typedef struct ShapeSearch {
    Edges area;
    const Rect *mover; /* a solid shape that covers its centre is left out; or NULL */
    const World *world;

    /* Called when `rects` is full. It must move `end` back. */
    void (*make_room)(struct ShapeSearch *search);

    unsigned kinds;     /* of all that were found */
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

/* Call it once for a layer before its tiles are searched. */
void solid_tiles_prepare(Layer *layer);

/* Adds every rectangle that overlaps the area, of the shapes that now stop a box. The search's
 * first four members must be set. */
void solid_shapes_search(ShapeSearch *search);

/* The same for one shape. It is moved by `shift`, and its bounds then overlap the area.
 * `inherited` is the kind of its tile and its layer. */
void solid_shape_search(ShapeSearch *search, const PackShape *shape, Point shift,
                        unsigned inherited);
