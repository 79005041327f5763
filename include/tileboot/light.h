/* Darkness with round lights in it: a cave, a dark room, night.
 *
 *     const ShadeTable *shades = shade_table_new(screen_palette());
 *     ...
 *     view_draw(screen(), view);
 *     const RoundLight lamp = {view_to_screen(view, rect_centre(hero)), .radius = 80};
 *     surface_shade(screen(), shades, FIXED(0.8), &lamp, 1);
 */
#pragma once

#include <tileboot/fixed.h>
#include <tileboot/palette.h>
#include <tileboot/surface.h>

typedef struct ShadeTable ShadeTable;

/* How each colour of `palette` looks in 16 steps from black to full light. Make it once, after
 * loading the assets and before fading their palette. It takes 4 KB until the scene ends.
 *
 * In a game that calls this, the build gives a palette's spare indices to darker colours. */
const ShadeTable *shade_table_new(const Palette *palette);

/* Full in the middle, and fading to nothing at `radius`. */
typedef struct {
    Point at;   /* on the target, or off it */
    int radius; /* under 4 the light is out, and the most is 2048 */
} RoundLight;

/* Darkens what has been drawn on `target`, except where the lights fall. `darkness` is from 0,
 * which changes nothing, to FIXED_ONE, which is black and the quickest. Lights add up where they
 * overlap, but never to more than the art's own colours.
 *
 * Give all the lights in one call, and draw the scene afresh before the next: a second call darkens
 * it again. */
void surface_shade(const Surface *target, const ShadeTable *shades, Fixed darkness,
                   const RoundLight *lights, int count);
