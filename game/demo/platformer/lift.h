/* A moving platform, which the fox can jump up through and ride. It has two properties in Tiled:
 *
 *     path    a polygon or a polyline for the middle of its bottom edge to follow
 *     pace    pixels a tick
 */
#pragma once

#include "game/demo/platformer/feet.h"
#include "game/demo/platformer/path.h"

typedef struct {
    const Object *object;
    Path path;
    Fixed pace;
    Mover body;
} Lift;

Lift lift_new(const Object *object, World *world);

/* Call it before hero_step(), which is where the fox is carried along. */
void lift_step(Lift *lift, const World *world);
