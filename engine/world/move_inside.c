/* A box that starts inside something solid. This goes by solid pixels alone, so it is the same for
 * cells and shapes. It is rare, and so is written to be plain and not fast. */
#include "engine/world/move.h"
#include "engine/world/sweep.h"

/* A box with no way out as short as this does not move. */
enum { DEEPEST = 256 };

static const Point UP = {0, -1}, DOWN = {0, 1}, LEFT = {-1, 0}, RIGHT = {1, 0};

typedef struct {
    const World *world;
    LayerMask ignores;
} Obstacles;

typedef struct {
    ShapeSearch search;
    Edges bounds;
} BoundsSearch;

static void bound_found(ShapeSearch *search)
{
    for (const CollisionRect *rect = search->rects; rect < search->end; rect++)
        if (rect->kind & SHAPE_SOLID)
            bounds_add(&((BoundsSearch *)search)->bounds, rect->edges, &search->area);
    search->end = search->rects;
}

/* The bounds of the solid pixels in `area`, which are empty if it has none. */
static Edges solid_bounds(Obstacles obstacles, Edges area)
{
    if (edges_are_empty(area))
        return NO_BOUNDS;
    BoundsSearch state; /* an initialiser would clear all its rectangles */
    state.bounds = solid_cells_bounds(obstacles.world, &area, obstacles.ignores);
    state.search.area = area;
    state.search.world = obstacles.world;
    state.search.ignores = obstacles.ignores;
    state.search.make_room = bound_found;
    solid_shapes_search(&state.search);
    bound_found(&state.search);
    return state.bounds;
}

static bool is_inside(Obstacles obstacles, Edges box)
{
    return !edges_are_empty(solid_bounds(obstacles, box));
}

/* How far the box must go along `way` to be clear. Each round takes it just past all that it
 * overlaps. The search gives up once the distance is over `limit`. */
static int way_out(Obstacles obstacles, Edges box, Point way, int limit)
{
    int distance = 0;
    while (distance <= limit) {
        const Edges at = moved_along(box, way, distance);
        const Edges solid = solid_bounds(obstacles, at);
        if (edges_are_empty(solid))
            break;
        distance += way.x < 0   ? at.right - solid.left
                    : way.x > 0 ? solid.right - at.left
                    : way.y < 0 ? at.bottom - solid.top
                                : solid.bottom - at.top;
    }
    return distance;
}

/* Moves the box to the nearest clear place within a quarter of its size, counting the pixels across
 * plus those up or down. Of equals it takes the least across, then left, then up. */
static bool lift_out(Obstacles obstacles, Rect *box)
{
    const Edges edges = edges_of(*box);
    const Point reach = {int_max(box->width / 4, 1), int_max(box->height / 4, 1)};
    const Edges always_covered = {edges.left + reach.x, edges.top + reach.y, edges.right - reach.x,
                                  edges.bottom - reach.y};
    if (is_inside(obstacles, always_covered))
        return false;

    Point best = {0, 0};
    int shortest = INT32_MAX;
    /* x goes 0, -1, 1, -2, 2... */
    for (int x = 0; int_abs(x) <= reach.x && int_abs(x) < shortest; x = x < 0 ? -x : -x - 1) {
        for (int sign = -1; sign <= 1; sign += 2) {
            const int limit = int_min(reach.y, shortest - int_abs(x) - 1);
            const int y = way_out(obstacles, edges_moved(edges, x, 0), (Point){0, sign}, limit);
            if (y <= limit) {
                best = (Point){x, sign * y};
                shortest = int_abs(x) + y;
            }
        }
    }
    box->x += best.x;
    box->y += best.y;
    return shortest != INT32_MAX;
}

/* The shortest of the four straight ways out, or DEEPEST + 1. */
static int depth_of(Obstacles obstacles, Edges box)
{
    const Point ways[] = {UP, LEFT, RIGHT, DOWN};
    int depth = DEEPEST + 1;
    for (int i = 0; i < 4; i++)
        depth = int_min(depth, way_out(obstacles, box, ways[i], depth - 1));
    return depth;
}

static bool is_solid_at(Obstacles obstacles, int x, int y)
{
    return is_inside(obstacles, (Edges){x, y, x + 1, y + 1});
}

/* Whether a step of one pixel takes the box into more solid pixels. A row or column of it may go on
 * through a wall only if both its ends are in one already. */
static bool enters_more(Obstacles obstacles, Edges box, Point way)
{
    const Edges ahead = way.x < 0   ? (Edges){box.left - 1, box.top, box.left, box.bottom}
                        : way.x > 0 ? (Edges){box.right, box.top, box.right + 1, box.bottom}
                        : way.y < 0 ? (Edges){box.left, box.top - 1, box.right, box.top}
                                    : (Edges){box.left, box.bottom, box.right, box.bottom + 1};
    const Point length = {way.x * (box.right - box.left), way.y * (box.bottom - box.top)};
    const Edges solid = solid_bounds(obstacles, ahead);
    for (int y = solid.top; y < solid.bottom; y++)
        for (int x = solid.left; x < solid.right; x++)
            if (!(is_solid_at(obstacles, x - length.x, y - length.y) &&
                  is_solid_at(obstacles, x - way.x, y - way.y)) &&
                is_solid_at(obstacles, x, y))
                return true;
    return false;
}

static bool stands_on_platform(Obstacles obstacles, const Edges *box)
{
    Nearby nearby;
    nearby_start(&nearby, obstacles.world, obstacles.ignores);
    nearby_leave_open(&nearby);
    return sweep_distance(sweep_box(&nearby, box, HEADING_DOWN, 1, SHAPE_PLATFORM)) == 0;
}

static bool can_step(Obstacles obstacles, Edges box, Point way)
{
    if (enters_more(obstacles, box, way))
        return false;
    const int depth = depth_of(obstacles, box);
    if (depth > DEEPEST)
        return false;
    /* A box that is halfway through a floor must not fall, though that takes it no deeper. */
    if (way.y > 0 &&
        (way_out(obstacles, box, UP, depth) == depth || stands_on_platform(obstacles, &box)))
        return false;
    return depth_of(obstacles, edges_moved(box, way.x, way.y)) <= depth;
}

/* Spends `*step` along `axis` while the box is inside. True if it is blocked. */
static bool creep(Obstacles obstacles, Rect *box, int *step, Point axis)
{
    const int sign = sign_of(*step);
    for (; *step != 0 && is_inside(obstacles, edges_of(*box)); *step -= sign) {
        if (!can_step(obstacles, edges_of(*box), point_scale(axis, sign))) {
            *step = 0;
            return true;
        }
        box->x += sign * axis.x;
        box->y += sign * axis.y;
    }
    return false;
}

Blocked move_from_inside(const World *world, Rect *box, Point *step, LayerMask ignores)
{
    const Obstacles obstacles = {world, ignores};
    if (!is_inside(obstacles, edges_of(*box)) || lift_out(obstacles, box))
        return (Blocked){0};
    const Point whole = *step;
    const bool across = creep(obstacles, box, &step->x, RIGHT);
    const bool down = creep(obstacles, box, &step->y, DOWN);
    return blocked_along(whole, across, down);
}
