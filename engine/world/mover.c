/* Moving by fractions of a pixel. If less than a pixel is due along an axis, the box tries a move
 * of one pixel, which is then undone. That tells whether it is blocked, and keeps it on the ground
 * as it goes down a slope. */
#include "engine/world/move.h"
#include "engine/world/solid_movers.h"

/* Adds the speed to the fraction, and takes the whole pixels out. */
static int take_pixels(int *fraction, Fixed speed)
{
    const int64_t due = (int64_t)*fraction + speed;
    *fraction = (Fixed)(due % FIXED_ONE);
    return (int)(due / FIXED_ONE);
}

ALWAYS_INLINE Blocked move_as(const Mover *mover, const World *world, Rect *box, Point step)
{
    return mover->top_down || mover->straight ? move_top_down(world, box, step, mover)
                                              : move_box(world, box, step, mover->ignores);
}

ALWAYS_INLINE Blocked move_by_speed(Mover *mover, const World *world)
{
    const Point step = {take_pixels(&mover->fraction.x, mover->speed.x),
                        take_pixels(&mover->fraction.y, mover->speed.y)};
    const Point trial = {step.x == 0 ? sign_of(mover->speed.x) : 0,
                         step.y == 0 ? sign_of(mover->speed.y) : 0};

    /* Seen from above, a trial up or down may also slide the box sideways, so a scout makes it. */
    const int pull = mover->top_down ? 0 : trial.y;
    Rect scout = mover->box;
    Blocked blocked = move_as(mover, world, &mover->box, (Point){step.x, step.y + pull});
    if (trial.x != 0) {
        const Blocked ahead = move_as(mover, world, &scout, (Point){trial.x, 0});
        blocked.left = ahead.left;
        blocked.right = ahead.right;
    }
    if (trial.y != pull) {
        scout = mover->box;
        const Blocked ahead = move_as(mover, world, &scout, (Point){0, trial.y});
        blocked.up = ahead.up;
        blocked.down = ahead.down;
    }

    if (blocked.left || blocked.right)
        mover->speed.x = mover->fraction.x = 0;
    if (blocked.up || blocked.down)
        mover->speed.y = mover->fraction.y = 0;
    else
        mover->box.y -= pull;
    return blocked;
}

Blocked mover_step(Mover *mover, const World *world)
{
    SolidMover *own = world->solid_mover_count > 0 ? solid_movers_before_step(world, mover) : NULL;
    const Blocked blocked = move_by_speed(mover, world);
    if (own)
        solid_movers_after_step(own, mover);
    return blocked;
}
