/* Moving by fractions of a pixel. If less than a pixel is due along an axis, the box tries a move
 * of one pixel, which is then undone. That tells whether it is blocked, and keeps it on the ground
 * as it goes down a slope. */
#include <tileboot/mover.h>

static int sign_of(int value)
{
    return (value > 0) - (value < 0);
}

/* Adds the speed to the fraction, and takes the whole pixels out. */
static int take_pixels(int *fraction, Fixed speed)
{
    const int64_t due = (int64_t)*fraction + speed;
    *fraction = (Fixed)(due % FIXED_ONE);
    return (int)(due / FIXED_ONE);
}

Blocked mover_step(Mover *mover, const World *world)
{
    const Point step = {take_pixels(&mover->fraction.x, mover->speed.x),
                        take_pixels(&mover->fraction.y, mover->speed.y)};
    const Point trial = {step.x == 0 ? sign_of(mover->speed.x) : 0,
                         step.y == 0 ? sign_of(mover->speed.y) : 0};

    Rect scout = mover->box;
    Blocked blocked = world_move(world, &mover->box, (Point){step.x, step.y + trial.y});
    if (trial.x != 0) {
        const Blocked ahead = world_move(world, &scout, (Point){trial.x, 0});
        blocked.left = ahead.left;
        blocked.right = ahead.right;
    }

    if (blocked.left || blocked.right)
        mover->speed.x = mover->fraction.x = 0;
    if (blocked.up || blocked.down)
        mover->speed.y = mover->fraction.y = 0;
    else
        mover->box.y -= trial.y;
    return blocked;
}
