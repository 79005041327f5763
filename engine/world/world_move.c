/* Moving a box: first across (walk.h), and then up or down. */
#include "engine/world/cell_move.h"
#include "engine/world/move.h"
#include "engine/world/walk.h"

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

/* Goes `across`, which is as much of the step as the box can take, and then up or down. */
static Blocked finish_among_cells(const World *world, Rect *box, Point step, int across,
                                  LayerMask ignores)
{
    box->x += across;
    const Edges edges = edges_of(*box);
    const int down =
        solid_cells_down(world, &edges, step.y, step.y > 0 ? GROUND : SHAPE_SOLID, ignores);
    box->y += down;
    return blocked_of(step, (Point){across, down});
}

/* For a long move, or a box that may be inside something. */
NEVER_INLINE Blocked move_with_care(const World *world, Rect *box, Point step, LayerMask ignores)
{
    const Edges start = edges_of(*box);
    if (!world->has_rects && !solid_cells_touch(world, &start, ignores))
        return finish_among_cells(world, box, step,
                                  solid_cells_across(world, &start, step.x, SHAPE_SOLID, ignores),
                                  ignores);
    const Blocked inside = move_from_inside(world, box, &step, ignores);
    Walk walk;
    nearby_start(&walk.nearby, world, ignores);
    nearby_leave_open(&walk.nearby);
    return blocked_either(inside, move_among_rects(&walk, box, step));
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

ALWAYS_INLINE Blocked move_among_cells(const World *world, Rect *box, Point step, LayerMask ignores)
{
    CellMove move;
    move.box = box;
    move.step = move.taken = step;
    move.area = edges_of(*box);
    *(step.x < 0 ? &move.area.left : &move.area.right) += step.x;
    *(step.y < 0 ? &move.area.top : &move.area.bottom) += step.y;
    for (move.layer = world->with_cells; move.layer; move.layer = move.layer->next_barrier)
        if (!(move.layer->mask & ignores) && RARELY(!meet_layer(&move, world)))
            return move_with_care(world, box, move.step, ignores);
    if (RARELY(move.taken.x != move.step.x))
        return finish_among_cells(world, box, move.step, move.taken.x, ignores);
    box->x += move.taken.x;
    box->y += move.taken.y;
    return (Blocked){.up = move.step.y < move.taken.y, .down = move.taken.y < move.step.y};
}

ALWAYS_INLINE Blocked move_any(const World *world, Rect *box, Point step, LayerMask ignores)
{
    if (RARELY(!is_short(step)))
        return move_with_care(world, box, step, ignores);
    if (world->has_rects) {
        Walk walk;
        nearby_start(&walk.nearby, world, ignores);
        nearby_find(&walk.nearby, area_of(*box, step));
        if (walk.nearby.kinds != 0)
            return RARELY(nearby_may_hold(&walk.nearby, *box))
                       ? move_with_care(world, box, step, ignores)
                       : move_among_rects(&walk, box, step);
        if (!world->with_cells) {
            box->x += step.x;
            box->y += step.y;
            return (Blocked){0};
        }
    }
    return move_among_cells(world, box, step, ignores);
}

Blocked move_box(const World *world, Rect *box, Point step, LayerMask ignores)
{
    return move_any(world, box, step, ignores);
}

Blocked world_move(const World *world, Rect *box, Point step)
{
    return move_any(world, box, step, 0);
}

bool world_touches_solid(const World *world, Rect box)
{
    const Rect everything = {-SWEEP_LONGEST, -SWEEP_LONGEST, 2 * SWEEP_LONGEST, 2 * SWEEP_LONGEST};
    box = rect_intersect(box, everything);
    if (rect_is_empty(box))
        return false;
    Nearby nearby;
    nearby_start(&nearby, world, 0);
    nearby_find(&nearby, edges_of(box));
    return nearby.kinds & SHAPE_SOLID || solid_cells_touch(world, &nearby.area, 0);
}
