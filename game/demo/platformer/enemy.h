/* Enemies differ only in their properties, which an object in Tiled takes from its tile unless it
 * has its own:
 *
 *     path    a polygon or a polyline for its feet to follow
 *     range   without a path, the pixels that it goes to either side of its place
 *     swoop   without a path, the pixels that it goes up and down
 *     pace    pixels a tick
 *     spiky   it hurts to land on
 *     faint   it is translucent
 */
#pragma once

#include "game/demo/platformer/feet.h"
#include "game/demo/platformer/path.h"

typedef struct {
    const Object *object;
    int range, swoop;
    Fixed pace;
    bool spiky, faint;

    Path path; /* its line is NULL if it has none */
    Point feet;
    Fixed strayed; /* pixels to the right of its place in the map */
    int facing;
} Enemy;

Enemy enemy_new(const Object *object);
void enemy_step(Enemy *enemy);

/* Smaller than its sprite, so that a near miss does not hurt. */
Rect enemy_box(const Enemy *enemy);
