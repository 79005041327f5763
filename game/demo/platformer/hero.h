/* The fox: how it runs, jumps, swims and looks. What it meets on the way is in game.c. */
#pragma once

#include "game/demo/platformer/feet.h"

typedef struct {
    int run;   /* -1, 0 or 1 */
    bool jump; /* held */
} Controls;

typedef struct {
    Mover body;
    int facing;
    bool on_ground, swimming;
    bool jump_held;
    bool sprung; /* thrown upwards, so that letting go of the key does not cut the flight short */

    /* Timers, in ticks left. */
    int coyote;      /* it can still jump, though it has run off an edge */
    int jump_buffer; /* a jump that was pressed in the air starts on landing */
    int safe;        /* it cannot be hurt */
} Hero;

Hero hero_new(Point feet);
void hero_step(Hero *hero, const World *world, Controls controls);

/* The fox enters a pool or leaves it. */
void hero_set_swimming(Hero *hero, bool swimming);

/* The fox is thrown: off an enemy's back, off a spring, or away from what hurt it. */
void hero_bounce(Hero *hero);
void hero_spring(Hero *hero);
void hero_recoil(Hero *hero);

/* The class of its frame in actors.tsx. */
const char *hero_pose(const Hero *hero);
