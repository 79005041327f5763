/* See solid_movers.h. */
#include "engine/world/solid_movers.h"

#include "engine/base/platform.h"
#include "engine/world/move.h"

/* A solid mover that goes further in one step has been put somewhere else, as a lift is that
 * leaves at the top and returns at the bottom. It takes nobody along. */
enum { LONGEST_RIDE = 32 };

/* Counts steps, and gives ids. All worlds share it, so that a Mover that is taken to another world
 * matches nothing there. */
static uint32_t step_count;

static SolidMover *copy_of(const World *world, const Mover *mover)
{
    for (int i = 0; mover->solid_id != 0 && i < world->solid_mover_count; i++)
        if (world->solid_movers[i].id == mover->solid_id)
            return &world->solid_movers[i];
    return NULL;
}

static bool shares_columns(const Edges *a, const Edges *b)
{
    return a->left < b->right && b->left < a->right;
}

/* The move that puts the box back on the side of `solid` that it was on before that moved. */
static Point push_of(const SolidMover *solid, const Edges *box)
{
    const Edges *before = &solid->before;
    const Edges *now = &solid->edges;
    if (shares_columns(box, now) && box->bottom <= before->top)
        return (Point){0, int_min(now->top - box->bottom, 0)};
    if (!(solid->kind & SHAPE_SOLID))
        return (Point){0, 0};
    if (shares_columns(box, now) && box->top >= before->bottom)
        return (Point){0, int_max(now->bottom - box->top, 0)};
    if (box->bottom <= now->top || box->top >= now->bottom)
        return (Point){0, 0};
    return (Point){box->right <= before->left   ? int_min(now->left - box->right, 0)
                   : box->left >= before->right ? int_max(now->right - box->left, 0)
                                                : 0,
                   0};
}

/* The rest of the world may stop the mover, but not `solid`, which is where it is going. */
static void shove(const World *world, Mover *mover, SolidMover *solid, Point step)
{
    if (step.x == 0 && step.y == 0)
        return;
    const uint8_t kind = solid->kind;
    solid->kind = 0;
    move_box(world, &mover->box, step, mover->ignores);
    solid->kind = kind;
}

/* Only the first that it stood on carries it, or two that go the same way would carry it twice. */
static void catch_up(const World *world, Mover *mover)
{
    bool can_ride = !mover->top_down;
    SolidMover *const end = world->solid_movers + world->solid_mover_count;
    for (SolidMover *solid = world->solid_movers; solid < end; solid++) {
        if (!solid->has_moved || (int32_t)(solid->last_step - mover->last_step) <= 0)
            continue;
        const Edges box = edges_of(mover->box);
        if (box.right < solid->edges.left - LONGEST_RIDE ||
            box.left > solid->edges.right + LONGEST_RIDE || solid->kind == 0 ||
            solid_mover_is_ignored(solid, mover->ignores))
            continue;
        if (can_ride && box.bottom == solid->before.top && shares_columns(&box, &solid->before)) {
            can_ride = false;
            shove(world, mover, solid,
                  (Point){solid->edges.left - solid->before.left, solid->edges.top - box.bottom});
        } else {
            shove(world, mover, solid, push_of(solid, &box));
        }
    }
}

SolidMover *solid_movers_before_step(const World *world, Mover *mover)
{
    SolidMover *own = copy_of(world, mover);
    if (own)
        own->kind = 0;
    if (mover->last_step != 0) /* a new mover was placed by where things are now */
        catch_up(world, mover);
    mover->last_step = ++step_count;
    return own;
}

void solid_movers_after_step(SolidMover *own, const Mover *mover)
{
    own->before = own->edges;
    own->edges = edges_of(mover->box);
    const int distance = int_max(int_abs(own->edges.left - own->before.left),
                                 int_abs(own->edges.top - own->before.top));
    own->has_moved = distance > 0 && distance <= LONGEST_RIDE;
    own->kind = rect_is_empty(mover->box) ? 0 : mover->platform ? SHAPE_PLATFORM : SHAPE_SOLID;
    own->layer = mover->layer;
    own->last_step = mover->last_step;
}

void mover_set_solid(Mover *mover, World *world, bool solid)
{
    SolidMover *own = copy_of(world, mover);
    if (solid && !own) {
        if (world->solid_mover_count == SOLID_MOVERS_MAX)
            panic("a world can have %d solid movers: call mover_set_solid() with false for those "
                  "that are gone",
                  SOLID_MOVERS_MAX);
        mover->solid_id = ++step_count;
        own = &world->solid_movers[world->solid_mover_count++];
        *own = (SolidMover){.id = mover->solid_id, .edges = edges_of(mover->box)};
        solid_movers_after_step(own, mover);
        world->has_platforms = true; /* `platform` may be set at any time */
    } else if (!solid && own) {
        mover->solid_id = 0;
        *own = world->solid_movers[--world->solid_mover_count];
    }
    barriers_list(world);
}
