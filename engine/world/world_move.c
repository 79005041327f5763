/* Moving a box: first across (walk.h), and then up or down. */
#include "engine/world/walk.h"

/* A longer step may pass too many rectangles to keep in a Nearby. */
enum { LONGEST_KEPT = 32 };

static int length_of(int step)
{
    return int_abs(int_max(step, -INT32_MAX));
}

NEVER_INLINE Blocked move_among_rects(Walk *walk, Rect *box, Point step)
{
    walk->box = edges_of(*box);
    walk->heading = step.x < 0 ? HEADING_LEFT : HEADING_RIGHT;
    walk->is_pulled = step.y > 0;
    walk_across(walk, length_of(step.x));
    Point taken = {walk->box.left - box->x, 0};
    if (step.y > 0)
        taken.y =
            sweep_distance(sweep_box(&walk->nearby, &walk->box, HEADING_DOWN, step.y, GROUND));
    else if (step.y < 0)
        taken.y = -sweep_distance(
            sweep_box(&walk->nearby, &walk->box, HEADING_UP, length_of(step.y), SHAPE_SOLID));
    box->x = walk->box.left;
    box->y = walk->box.top + taken.y;
    return blocked_of(step, taken);
}

static inline bool is_short(int step)
{
    return step >= -LONGEST_KEPT && step <= LONGEST_KEPT;
}

/* The area that a short move may touch, unless a slope changes the box's height. */
static inline Edges area_of(Rect box, Point step)
{
    Edges area = walk_room(edges_of(box), step.y > 0);
    if (step.x < 0)
        area.left += step.x;
    else
        area.right += step.x;
    if (step.y < 0)
        area.top += step.y;
    else if (step.y > STEEPEST + 1)
        area.bottom += step.y - STEEPEST - 1;
    return area;
}

Blocked world_move(const World *world, Rect *box, Point step)
{
    if (!world->objects_stop && !world->with_shapes)
        return solid_cells_move(world, box, step);
    Walk walk;
    nearby_start(&walk.nearby, world, box);
    if (is_short(step.x) && is_short(step.y))
        nearby_find(&walk.nearby, area_of(*box, step));
    else
        nearby_leave_open(&walk.nearby);
    if (walk.nearby.kinds != 0)
        return move_among_rects(&walk, box, step);
    if (world->with_cells)
        return solid_cells_move(world, box, step);
    box->x += step.x;
    box->y += step.y;
    return (Blocked){0};
}

bool world_touches_solid(const World *world, Rect box)
{
    const Rect everything = {-SWEEP_LONGEST, -SWEEP_LONGEST, 2 * SWEEP_LONGEST, 2 * SWEEP_LONGEST};
    box = rect_intersect(box, everything);
    if (rect_is_empty(box))
        return false;
    Nearby nearby;
    nearby_start(&nearby, world, NULL);
    nearby_find(&nearby, edges_of(box));
    return nearby.kinds & SHAPE_SOLID || solid_cells_touch(world, box);
}
