/* See walk.h. */
#include "engine/world/walk.h"

ALWAYS_INLINE Sweep sweep_across(const Walk *walk, const Edges *box, int distance, unsigned kinds)
{
    return walk->heading == HEADING_LEFT
               ? sweep_box(&walk->nearby, box, HEADING_LEFT, distance, kinds)
               : sweep_box(&walk->nearby, box, HEADING_RIGHT, distance, kinds);
}

/* A sweep of one pixel down: its distance is 0 if the box stands on something. */
static Sweep ground_under(const Walk *walk, const Edges *box)
{
    return sweep_box(&walk->nearby, box, HEADING_DOWN, 1, GROUND);
}

static int room_above(const Walk *walk)
{
    return sweep_distance(sweep_box(&walk->nearby, &walk->box, HEADING_UP, STEEPEST, SHAPE_SOLID));
}

static void advance(Walk *walk, int distance)
{
    walk->box = edges_moved(walk->box, walk->heading == HEADING_LEFT ? -distance : distance, 0);
}

/* Goes a pixel past an obstacle, by rising (`sign` -1) or dipping (1) at most `room` pixels. */
static bool dodge(Walk *walk, int sign, int room)
{
    for (int shift = 1; shift <= room; shift++) {
        const Edges box = edges_moved(walk->box, 0, sign * shift);
        if (sweep_distance(sweep_across(walk, &box, 1, SHAPE_SOLID)) > 0) {
            walk->box = box;
            advance(walk, 1);
            return true;
        }
    }
    return false;
}

static bool pass_wall(Walk *walk, bool wall_is_sloped)
{
    if (!wall_is_sloped)
        return sweep_is_sloped(ground_under(walk, &walk->box)) && dodge(walk, -1, room_above(walk));
    return dodge(walk, -1, room_above(walk)) ||
           dodge(walk, 1,
                 sweep_distance(
                     sweep_box(&walk->nearby, &walk->box, HEADING_DOWN, STEEPEST, GROUND)));
}

/* Whether a slope passes through the box's lowest rows. That happens when the box walks under a
 * sloped platform towards its foot, and then it must not be lifted onto the platform. */
static bool wades_in_slope(const Walk *walk, Edges box)
{
    box.bottom -= STEEPEST + 1;
    return sweep_is_sloped(
        sweep_box(&walk->nearby, &box, HEADING_DOWN, STEEPEST + 1, SHAPE_SLOPED));
}

/* Platforms do not stop a move across, so a box that has walked into a sloped one, or from a slope
 * into a level one, is lifted onto it. */
static bool mount_platform(Walk *walk, const Edges *before)
{
    const Edges lifted = edges_moved(walk->box, 0, -STEEPEST);
    const Sweep fall = sweep_box(&walk->nearby, &lifted, HEADING_DOWN, STEEPEST, SHAPE_PLATFORM);
    const int rise = STEEPEST - sweep_distance(fall);
    if (rise == 0 || room_above(walk) < rise ||
        !(sweep_is_sloped(ground_under(walk, before)) ||
          (sweep_is_sloped(fall) && !wades_in_slope(walk, *before))))
        return false;
    walk->box = edges_moved(walk->box, 0, -rise);
    return true;
}

static void follow_ground(Walk *walk, const Edges *before)
{
    const Sweep fall = sweep_box(&walk->nearby, &walk->box, HEADING_DOWN, STEEPEST + 1, GROUND);
    if (sweep_distance(fall) == 0 || sweep_distance(fall) > STEEPEST)
        return;
    const Sweep ground = ground_under(walk, before);
    if (sweep_distance(ground) == 0 && (sweep_is_sloped(ground) || sweep_is_sloped(fall)))
        walk->box = edges_moved(walk->box, 0, sweep_distance(fall));
}

/* False if the box is blocked. */
static bool walk_one_pixel(Walk *walk)
{
    const Sweep wall = sweep_across(walk, &walk->box, 1, SHAPE_SOLID);
    if (sweep_distance(wall) == 0)
        return pass_wall(walk, sweep_is_sloped(wall));
    const Edges before = walk->box;
    advance(walk, 1);
    const bool mounted = walk->nearby.world->has_platforms && mount_platform(walk, &before);
    if (!mounted && walk->is_pulled)
        follow_ground(walk, &before);
    return true;
}

/* How much of `distance` the box can go before a slope enters its walk_room(). The sweep starts
 * from the box's trailing edge, so that it also finds a slope that the box is over already. */
static int distance_to_slope(const Walk *walk, int distance)
{
    if (!(walk->nearby.kinds & SHAPE_SLOPED))
        return distance;
    Edges edge = walk_room(walk->box, walk->is_pulled);
    const int width = edge.right - edge.left;
    edge.left = edge.right = walk->heading == HEADING_LEFT ? edge.right : edge.left;
    const int length = width + int_min(distance, SWEEP_LONGEST);
    return sweep_distance(sweep_across(walk, &edge, length, SHAPE_SLOPED)) - width;
}

/* Searches again, in a taller area: on a slope, the box may rise or dip out of the first one. */
static void look_further(Walk *walk, int distance)
{
    Nearby *nearby = &walk->nearby;
    if (nearby->kinds & NEARBY_OVERFLOWED)
        return;
    Edges area = nearby->area;
    area.top -= STEEPEST * distance;
    area.bottom += STEEPEST * distance;
    nearby_find(nearby, area);
}

FAST_CALL void walk_across(Walk *walk, int distance)
{
    for (bool has_met_slope = false; distance > 0; distance--) {
        const int level = distance_to_slope(walk, distance);
        if (level > 0) {
            const int way = sweep_distance(sweep_across(walk, &walk->box, level, SHAPE_SOLID));
            advance(walk, way);
            distance -= level;
            if (way < level || distance == 0)
                return;
        }
        if (!has_met_slope)
            look_further(walk, distance);
        has_met_slope = true;
        if (!walk_one_pixel(walk))
            return;
    }
}
