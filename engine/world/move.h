/* The ways of moving a box. Each passes through the layers in `ignores`. */
#pragma once

#include "engine/world/solids.h"

static inline int sign_of(int value)
{
    return (value > 0) - (value < 0);
}

static inline int length_of(int step)
{
    return int_abs(int_max(step, -INT32_MAX));
}

/* A longer step may pass too many rectangles to keep in a Nearby. */
static inline bool is_short(Point step)
{
    enum { LONGEST_KEPT = 32 };
    return step.x >= -LONGEST_KEPT && step.x <= LONGEST_KEPT && step.y >= -LONGEST_KEPT &&
           step.y <= LONGEST_KEPT;
}

static inline Edges moved_along(Edges box, Point way, int distance)
{
    return edges_moved(box, way.x * distance, way.y * distance);
}

/* For a step that was cut short across, or up or down. */
static inline Blocked blocked_along(Point step, bool across, bool down)
{
    return (Blocked){across && step.x < 0, across && step.x > 0, down && step.y < 0,
                     down && step.y > 0};
}

static inline Blocked blocked_either(Blocked a, Blocked b)
{
    return (Blocked){a.left || b.left, a.right || b.right, a.up || b.up, a.down || b.down};
}

/* See world_move(). */
Blocked move_box(const World *world, Rect *box, Point step, LayerMask ignores);

/* For a mover that is `top_down` or `straight`. Its speed is the true direction, of which `step`
 * has only the whole pixels. `box` need not be its own. */
Blocked move_top_down(const World *world, Rect *box, Point step, const Mover *mover);

/* The first part of a move, for a box that may be inside something solid. It lifts the box out, or
 * else spends `step` until the box is clear. What is left in `step` is for an ordinary move. */
Blocked move_from_inside(const World *world, Rect *box, Point *step, LayerMask ignores);
