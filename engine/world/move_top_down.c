/* A move seen from above: across and then up or down, by the same rule. The box sweeps until
 * something is in the way, and passes a slope a pixel at a time by stepping aside.
 *
 *       +---+
 *       |box|
 *       +---+
 *         |
 *          \
 *      ####  \
 *     ######  |
 *      ####   v
 */
#include "engine/world/move.h"
#include "engine/world/walk.h"

typedef struct {
    Edges box;
    Point speed;
    bool is_straight;
    Nearby nearby;
} Slide;

static Sweep sweep_along(const Slide *slide, const Edges *box, Point way, int distance)
{
    const Nearby *nearby = &slide->nearby;
    return way.x < 0   ? sweep_box(nearby, box, HEADING_LEFT, distance, SHAPE_SOLID)
           : way.x > 0 ? sweep_box(nearby, box, HEADING_RIGHT, distance, SHAPE_SOLID)
           : way.y < 0 ? sweep_box(nearby, box, HEADING_UP, distance, SHAPE_SOLID)
                       : sweep_box(nearby, box, HEADING_DOWN, distance, GROUND);
}

static int64_t speed_along(const Slide *slide, Point way)
{
    return (int64_t)slide->speed.x * way.x + (int64_t)slide->speed.y * way.y;
}

/* Goes a pixel along `way`, after stepping up to STEEPEST pixels to `side`.
 *
 * If the box is pressed diagonally, one axis must not undo what the other has done. So only the
 * faster axis may step against the other. At equal speeds the slope decides: a step aside of one
 * pixel must open the way for two. */
static bool step_aside(Slide *slide, Point way, Point side)
{
    const int64_t against = -speed_along(slide, side);
    const int64_t ahead = speed_along(slide, way);
    if (against > ahead)
        return false;
    const int needed = against == ahead ? 2 : 1;
    const int room =
        sweep_distance(sweep_along(slide, &slide->box, side, against == ahead ? 1 : STEEPEST));
    for (int shift = 1; shift <= room; shift++) {
        const Edges box = moved_along(slide->box, side, shift);
        if (sweep_distance(sweep_along(slide, &box, way, needed)) == needed) {
            slide->box = moved_along(box, way, 1);
            return true;
        }
    }
    return false;
}

static int look_aside(int breadth)
{
    enum { LOOK_ASIDE_MAX = 16 };
    return int_min(breadth / 2, LOOK_ASIDE_MAX);
}

/* The front of a round rock is too blunt for step_aside(). If the way is open within half the box's
 * breadth, the box spends this pixel of its step on going towards the nearer opening. It does so
 * only when it is pressed straight ahead, since otherwise the other axis moves it. */
static bool edge_round(Slide *slide, Point way)
{
    const Point axis = {way.y != 0, way.x != 0};
    if (speed_along(slide, axis) != 0)
        return false;
    const Edges *box = &slide->box;
    const int breadth = axis.x ? box->right - box->left : box->bottom - box->top;
    for (int shift = STEEPEST + 1; shift <= look_aside(breadth); shift++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            const Point side = point_scale(axis, sign);
            const Edges there = moved_along(*box, side, shift);
            if (sweep_distance(sweep_along(slide, &there, way, 1)) == 1 &&
                sweep_distance(sweep_along(slide, box, side, shift)) == shift) {
                slide->box = moved_along(*box, side, 1);
                return true;
            }
        }
    }
    return false;
}

/* A flat wall is passed too where a slope leads up to its corner, as between two tiles. */
static bool pass_obstacle(Slide *slide, Point way, bool is_sloped)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const Point side = way.x != 0 ? (Point){0, sign} : (Point){sign, 0};
        if ((is_sloped ||
             sweep_is_sloped(sweep_along(slide, &slide->box, point_scale(side, -1), 1))) &&
            step_aside(slide, way, side))
            return true;
    }
    return is_sloped && edge_round(slide, way);
}

/* Takes `step` along `axis`. True if the box is blocked. */
static bool slide_along(Slide *slide, Point axis, int step)
{
    const Point way = point_scale(axis, sign_of(step));
    for (int distance = length_of(step); distance > 0; distance--) {
        const Sweep sweep = sweep_along(slide, &slide->box, way, distance);
        slide->box = moved_along(slide->box, way, sweep_distance(sweep));
        distance -= sweep_distance(sweep);
        if (distance > 0 && !(slide->nearby.kinds & SHAPE_SLOPED && !slide->is_straight &&
                              pass_obstacle(slide, way, sweep_is_sloped(sweep))))
            return true;
    }
    return false;
}

/* How far to each side a step among slopes may take the box, or look. */
static int reach_aside(int step, int breadth)
{
    return 1 + (step != 0 ? STEEPEST * int_abs(step) + look_aside(breadth) : 0);
}

/* The box and its step, with a margin. */
static Edges area_of(Rect box, Point step, Point margin)
{
    return (Edges){box.x + int_min(step.x, 0) - margin.x, box.y + int_min(step.y, 0) - margin.y,
                   box.x + box.width + int_max(step.x, 0) + margin.x,
                   box.y + box.height + int_max(step.y, 0) + margin.y};
}

Blocked move_top_down(const World *world, Rect *box, Point step, const Mover *mover)
{
    const LayerMask ignores = mover->ignores;
    if (!world->has_rects)
        return move_box(world, box, step, ignores);
    Blocked blocked = {0};
    Slide slide;
    nearby_start(&slide.nearby, world, ignores);
    if (is_short(step))
        nearby_find(&slide.nearby, area_of(*box, step, (Point){1, 1}));
    if (!is_short(step) || nearby_may_hold(&slide.nearby, *box)) {
        blocked = move_from_inside(world, box, &step, ignores);
        nearby_leave_open(&slide.nearby);
    } else if (slide.nearby.kinds & SHAPE_SLOPED && !mover->straight) {
        const Point aside = {reach_aside(step.y, box->width), reach_aside(step.x, box->height)};
        nearby_find(&slide.nearby, area_of(*box, step, aside));
    }

    slide.box = edges_of(*box);
    slide.speed = mover->speed;
    slide.is_straight = mover->straight;
    const bool across = slide_along(&slide, (Point){1, 0}, step.x);
    const bool down = slide_along(&slide, (Point){0, 1}, step.y);
    box->x = slide.box.left;
    box->y = slide.box.top;
    return blocked_either(blocked, blocked_along(step, across, down));
}
