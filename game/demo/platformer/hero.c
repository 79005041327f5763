/* The feel of the game is in these numbers. */
#include "game/demo/platformer/hero.h"

#include "game/demo/platformer/sounds.h"

/* In pixels a tick. A full jump clears three tiles and a spring eight. */
static const Fixed RUN_SPEED = FIXED(2), FALL_SPEED = FIXED(5), JUMP_SPEED = FIXED(4.6875);
static const Fixed BOUNCE_SPEED = FIXED(4.25), SPRING_SPEED = FIXED(7.125);
static const Fixed RECOIL_SPEED = FIXED(2.75);
static const Fixed SWIM_SPEED = FIXED(1.5), SINK_SPEED = FIXED(0.875), LEAP_SPEED = FIXED(3.875);

/* Accelerations: the most that a speed changes in a tick. */
static const Fixed GROUND_GRIP = FIXED(0.1875), AIR_GRIP = FIXED(0.125), WATER_GRIP = FIXED(0.1875);
static const Fixed GRAVITY = FIXED(0.1875), SHORT_HOP_GRAVITY = FIXED(0.5);

enum { COYOTE_TICKS = 7, JUMP_BUFFER_TICKS = 8, SAFE_TICKS = 110, DAZED_TICKS = 18 };

Hero hero_new(Point feet)
{
    return (Hero){
        .body.box = box_standing_at(feet, (Size){10, 18}),
        .facing = 1,
        .on_ground = true,
    };
}

static bool is_dazed(const Hero *hero)
{
    return hero->safe > SAFE_TICKS - DAZED_TICKS;
}

static void launch(Hero *hero, Fixed speed, bool sprung)
{
    hero->body.speed.y = -speed;
    hero->sprung = sprung;
    hero->coyote = hero->jump_buffer = 0;
    hero->on_ground = false;
}

static void run(Hero *hero, int direction)
{
    const Fixed grip = hero->on_ground ? GROUND_GRIP : AIR_GRIP;
    const Fixed top_speed = hero->swimming ? SWIM_SPEED : RUN_SPEED;
    hero->body.speed.x = int_approach(hero->body.speed.x, direction * top_speed, grip);
    if (direction != 0)
        hero->facing = direction;
}

static void jump(Hero *hero, bool held)
{
    hero->coyote = hero->on_ground ? COYOTE_TICKS : int_approach(hero->coyote, 0, 1);
    hero->jump_buffer =
        held && !hero->jump_held ? JUMP_BUFFER_TICKS : int_approach(hero->jump_buffer, 0, 1);
    hero->jump_held = held;
    if (hero->coyote > 0 && hero->jump_buffer > 0 && !hero->swimming) {
        launch(hero, JUMP_SPEED, false);
        play_effect("jump");
    }
}

static void fall(Hero *hero)
{
    const bool cut_short = hero->body.speed.y < 0 && !hero->jump_held && !hero->sprung;
    const Fixed gravity = cut_short ? SHORT_HOP_GRAVITY : GRAVITY;
    hero->body.speed.y = int_approach(hero->body.speed.y, FALL_SPEED, gravity);
}

/* The fox rises while the jump key is held, and otherwise sinks. */
static void swim(Hero *hero)
{
    const Fixed goal = hero->jump_held ? -SWIM_SPEED : SINK_SPEED;
    hero->body.speed.y = int_approach(hero->body.speed.y, goal, WATER_GRIP);
}

void hero_step(Hero *hero, const World *world, Controls controls)
{
    if (!is_dazed(hero)) {
        run(hero, controls.run);
        jump(hero, controls.jump);
    }
    if (hero->swimming)
        swim(hero);
    else
        fall(hero);
    hero->on_ground = mover_step(&hero->body, world).down;

    Rect *box = &hero->body.box;
    box->x = int_clamp(box->x, 0, world_size(world).width - box->width);
    hero->safe = int_approach(hero->safe, 0, 1);
}

void hero_set_swimming(Hero *hero, bool swimming)
{
    hero->swimming = swimming;
    if (swimming)
        hero->body.speed.y /= 2;
    else if (hero->jump_held)
        launch(hero, LEAP_SPEED, false);
}

void hero_bounce(Hero *hero)
{
    launch(hero, BOUNCE_SPEED, false);
}

void hero_spring(Hero *hero)
{
    launch(hero, SPRING_SPEED, true);
}

void hero_recoil(Hero *hero)
{
    launch(hero, RECOIL_SPEED, true);
    hero->body.speed.x = -hero->facing * RUN_SPEED / 2;
    hero->safe = SAFE_TICKS;
}

const char *hero_pose(const Hero *hero)
{
    if (is_dazed(hero))
        return "hurt";
    if (!hero->on_ground && hero->swimming)
        return "run";
    if (!hero->on_ground)
        return hero->body.speed.y < 0 ? "jump" : "fall";
    return hero->body.speed.x != 0 ? "run" : "stand";
}
