/* A box that moves through a world by fractions of a pixel, and may itself be solid.
 *
 *     hero.speed.x = input_direction().x * FIXED(1.5);
 *     hero.speed.y += FIXED(0.25);
 *     if (mover_step(&hero, world).down && wants_to_jump)
 *         hero.speed.y = FIXED(-4.5);
 */
#pragma once

#include <stdint.h>
#include <tileboot/world.h>

/* A set of one world's layers. Join sets with |, and take all the other layers with ~. */
typedef uint32_t LayerMask;

#define ALL_LAYERS UINT32_MAX

/* The set of this one layer. It panics at a world's 32nd different layer.
 *
 *     arrow.ignores = layer_mask(world_layer(world, "water"));
 *     ghost.ignores = ~layer_mask(world_layer(world, "magic"));    only "magic" stops it
 */
LayerMask layer_mask(Layer *layer);

/* Start one with an initialiser, such as {.box = start}, so that the rest is 0. */
typedef struct {
    Rect box;
    Point speed;    /* two Fixed: pixels for each step */
    Point fraction; /* two Fixed: the part of a pixel that it has yet to move; starts at 0 */

    LayerMask ignores; /* nothing on these layers stops it */
    bool top_down;     /* seen from above: it slides along slopes both ways, and rides on nothing */
    bool straight;     /* as an arrow: a slope stops it, where others would climb or slide */

    /* For mover_set_solid(). */
    bool platform;      /* it stops others only from above */
    const Layer *layer; /* those that ignore this layer pass it; NULL is a layer of its own */

    uint32_t solid_id, last_step; /* private */
} Mover;

/* Moves the box by its speed, as world_move() would. A way is blocked whenever the speed, however
 * small, presses the box against something, and the speed along that axis then becomes 0. Any speed
 * downwards keeps a walker on the ground, downhill too. */
Blocked mover_step(Mover *mover, const World *world);

enum { SOLID_MOVERS_MAX = 256 }; /* in one world at a time */

/* Makes the mover stop other boxes, as a character or a moving platform does, until this is called
 * with false. The world keeps a copy of its box, which each mover_step() brings up to date.
 *
 * A solid mover carries the movers that stand on it, and pushes those that it runs into, at their
 * next step. So step it once a tick, before them. */
void mover_set_solid(Mover *mover, World *world, bool solid);
