/* How the swarm marches, and where its members are. */
#include "game/demo/invaders/swarm.h"

#include "game/shell/shell.h"

enum { START_Y = 28, DROP = 6, LOWEST_START = 4, MARGIN = 4, BURST_TICKS = 14 };

static const Kind ROW_KINDS[SWARM_ROWS] = {KIND_MOTH, KIND_WALKER, KIND_WALKER, KIND_JELLY,
                                           KIND_JELLY};

static void measure(Swarm *swarm)
{
    int left = STAGE_WIDTH, top = STAGE_HEIGHT, right = 0, bottom = 0;
    for (const Invader *invader = swarm->invaders; invader < swarm->invaders + SWARM_SIZE;
         invader++) {
        if (!invader->alive)
            continue;
        left = int_min(left, invader->place.x);
        top = int_min(top, invader->place.y);
        right = int_max(right, invader->place.x + INVADER_WIDTH);
        bottom = int_max(bottom, invader->place.y + INVADER_HEIGHT);
    }
    swarm->extent = (Rect){left, top, right - left, bottom - top};
}

void swarm_muster(Swarm *swarm, int wave)
{
    int width = (SWARM_COLUMNS - 1) * COLUMN_PITCH + INVADER_WIDTH;
    *swarm = (Swarm){
        .alive = SWARM_SIZE,
        .corner = {(STAGE_WIDTH - width) / 2, START_Y + DROP * int_min(wave - 1, LOWEST_START)},
        .heading = 1,
        .pace = FIXED_ONE / 5 + wave * (FIXED_ONE / 24),
    };
    for (int i = 0; i < SWARM_SIZE; i++) {
        int column = i % SWARM_COLUMNS, row = i / SWARM_COLUMNS;
        swarm->invaders[i] =
            (Invader){ROW_KINDS[row], {column * COLUMN_PITCH, row * ROW_PITCH}, .alive = true};
    }
    measure(swarm);
}

Rect swarm_box(const Swarm *swarm, const Invader *invader)
{
    return rect_at(point_add(swarm->corner, invader->place), (Size){INVADER_WIDTH, INVADER_HEIGHT});
}

Rect swarm_bounds(const Swarm *swarm)
{
    const Rect extent = swarm->extent;
    return (Rect){swarm->corner.x + extent.x, swarm->corner.y + extent.y, extent.width,
                  extent.height};
}

static void step(Swarm *swarm)
{
    swarm->steps++;
    if (swarm->drop > 0) {
        swarm->drop--;
        swarm->corner.y++;
        return;
    }

    swarm->corner.x += swarm->heading;
    Rect bounds = swarm_bounds(swarm);
    int room = swarm->heading < 0 ? bounds.x : STAGE_WIDTH - bounds.x - bounds.width;
    if (room <= MARGIN) {
        swarm->heading = -swarm->heading;
        swarm->drop = DROP;
    }
}

void swarm_march(Swarm *swarm)
{
    Fixed hurry = 4 * FIXED_ONE / (swarm->alive + 3);
    swarm->stride += int_min(swarm->pace + hurry, FIXED_ONE);
    if (swarm->stride >= FIXED_ONE) {
        swarm->stride -= FIXED_ONE;
        step(swarm);
    }
}

void swarm_fade_bursts(Swarm *swarm)
{
    for (int i = 0; i < SWARM_SIZE; i++)
        if (swarm->invaders[i].burst_ticks > 0)
            swarm->invaders[i].burst_ticks--;
}

Invader *swarm_invader_at(Swarm *swarm, Point point)
{
    Point inside = point_subtract(point, swarm->corner);
    int column = inside.x / COLUMN_PITCH, row = inside.y / ROW_PITCH;
    if (inside.x < 0 || inside.y < 0 || column >= SWARM_COLUMNS || row >= SWARM_ROWS)
        return NULL;

    Invader *invader = &swarm->invaders[row * SWARM_COLUMNS + column];
    bool in_gap =
        inside.x % COLUMN_PITCH >= INVADER_WIDTH || inside.y % ROW_PITCH >= INVADER_HEIGHT;
    return invader->alive && !in_gap ? invader : NULL;
}

void swarm_kill(Swarm *swarm, Invader *invader)
{
    invader->alive = false;
    invader->burst_ticks = BURST_TICKS;
    swarm->alive--;
    measure(swarm);
}

const Invader *swarm_bomber_near(const Swarm *swarm, int x)
{
    const Invader *bomber = NULL;
    int nearest = STAGE_WIDTH;
    for (const Invader *invader = swarm->invaders; invader < swarm->invaders + SWARM_SIZE;
         invader++) {
        int distance = int_abs(rect_centre(swarm_box(swarm, invader)).x - x);
        if (invader->alive && distance <= nearest) { /* on a tie, the lower row wins */
            bomber = invader;
            nearest = distance;
        }
    }
    return bomber;
}
