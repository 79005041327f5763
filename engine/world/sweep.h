/* A sweep finds how far a box can go in a straight line. One move may need many sweeps, so the
 * collision rectangles near it are found once, and kept. */
#pragma once

#include "engine/world/solid_cells.h"

/* The longest sweep. Nothing solid is further from a box in the world, and sums of such distances
 * still fit an int. */
enum { SWEEP_LONGEST = 8 * PACK_MAX_COORDINATE };

typedef enum { HEADING_LEFT, HEADING_RIGHT, HEADING_UP, HEADING_DOWN } Heading;

/* The rectangles near a move. */
typedef ShapeSearch Nearby;

/* A flag in a Nearby's `kinds`: there were too many rectangles to keep, so each sweep searches the
 * world again. */
enum { NEARBY_OVERFLOWED = 1 << 7 };

void nearby_overflow(Nearby *nearby);

ALWAYS_INLINE void nearby_start(Nearby *nearby, const World *world, LayerMask ignores)
{
    nearby->ignores = ignores;
    nearby->world = world;
    nearby->make_room = nearby_overflow;
}

/* Finds the rectangles in `area`, which later sweeps must keep within. */
ALWAYS_INLINE void nearby_find(Nearby *nearby, Edges area)
{
    nearby->area = area;
    solid_shapes_search(nearby);
}

/* For a long move, in place of nearby_find(): keeps nothing, so each sweep searches the world. */
static inline void nearby_leave_open(Nearby *nearby)
{
    nearby->kinds = SHAPE_SOLID | SHAPE_PLATFORM | SHAPE_SLOPED | NEARBY_OVERFLOWED;
}

/* False if the box, which is within the area, is sure to be clear of everything solid. */
ALWAYS_INLINE bool nearby_may_hold(const Nearby *nearby, Rect box)
{
    const Edges edges = edges_of(box);
    for (const CollisionRect *rect = nearby->rects; rect < nearby->end; rect++)
        if (edges_overlap(&rect->edges, &edges) && rect->kind & SHAPE_SOLID)
            return true;
    return nearby->kinds & NEARBY_OVERFLOWED ||
           (nearby->world->with_cells && solid_cells_touch(nearby->world, &edges, nearby->ignores));
}

/* Sorts obstacles, nearest first: distance * 2, plus 1 for a flat side. So at equal distances a
 * slope wins. */
typedef uint32_t Sweep;

/* How far the box can go. */
static inline int sweep_distance(Sweep sweep)
{
    return (int)(sweep >> 1);
}

/* Whether a sloped shape stops it there. */
static inline bool sweep_is_sloped(Sweep sweep)
{
    return !(sweep & 1);
}

ALWAYS_INLINE Sweep sweep_of(int distance, unsigned kind)
{
    return 2 * (uint32_t)distance + !(kind & SHAPE_SLOPED);
}

/* The pixels that the box's leading edge passes over:
 *
 *     +-----+- - - - - -+
 *     | box |   path    |    HEADING_RIGHT
 *     +-----+- - - - - -+
 *            <-distance->
 */
ALWAYS_INLINE Edges path_of(const Edges *box, Heading heading, int distance)
{
    switch (heading) {
    case HEADING_LEFT:
        return (Edges){box->left - distance, box->top, box->left, box->bottom};
    case HEADING_RIGHT:
        return (Edges){box->right, box->top, box->right + distance, box->bottom};
    case HEADING_UP:
        return (Edges){box->left, box->top - distance, box->right, box->top};
    default:
        return (Edges){box->left, box->bottom, box->right, box->bottom + distance};
    }
}

/* Shortens the sweep to end at a rectangle that is on its path, if the rectangle's `kind` is one of
 * `kinds`. */
ALWAYS_INLINE Sweep meet(Sweep sweep, const Edges *path, Heading heading, unsigned kinds,
                         const Edges *rect, unsigned kind)
{
    int gap = heading == HEADING_LEFT    ? path->right - rect->right
              : heading == HEADING_RIGHT ? rect->left - path->left
              : heading == HEADING_UP    ? path->bottom - rect->bottom
                                         : rect->top - path->top;
    if (gap < 0) { /* the box is in it already, so a platform lets it go */
        kinds &= ~(unsigned)SHAPE_PLATFORM;
        gap = 0;
    }
    return kind & kinds && sweep_of(gap, kind) < sweep ? sweep_of(gap, kind) : sweep;
}

ALWAYS_INLINE Sweep meet_all(const ShapeSearch *search, Sweep sweep, const Edges *path,
                             Heading heading, unsigned kinds)
{
    for (const CollisionRect *rect = search->rects; rect < search->end; rect++)
        if (edges_overlap(&rect->edges, path))
            sweep = meet(sweep, path, heading, kinds, &rect->edges, rect->kind);
    return sweep;
}

/* Parts of sweep_box(). */
Sweep sweep_by_search(const Nearby *nearby, const Edges *box, Heading heading, int distance,
                      unsigned kinds);
Sweep sweep_cells(const Nearby *nearby, const Edges *box, Heading heading, Sweep sweep,
                  unsigned kinds);

/* Goes up to `distance`, until the box's leading edge enters something of one of `kinds`. A
 * platform counts only where the box meets its top. This is inline so that each caller gets a loop
 * for its own heading and kinds. */
ALWAYS_INLINE Sweep sweep_box(const Nearby *nearby, const Edges *box, Heading heading, int distance,
                              unsigned kinds)
{
    Sweep sweep;
    if (nearby->kinds & NEARBY_OVERFLOWED) {
        sweep = sweep_by_search(nearby, box, heading, distance, kinds);
    } else {
        const Edges path = path_of(box, heading, distance);
        sweep = meet_all(nearby, sweep_of(distance, 0), &path, heading, kinds);
    }
    if (kinds != SHAPE_SLOPED && nearby->world->with_cells)
        return sweep_cells(nearby, box, heading, sweep, kinds);
    return sweep;
}
