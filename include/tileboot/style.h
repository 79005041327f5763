/* Sprites that are scaled, turned, translucent or recoloured, and translucent fills.
 *
 *     sprite_draw_styled(screen(), ship, at, (SpriteStyle){.angle = heading, .pivot = {8, 8}});
 */
#pragma once

#include <tileboot/fixed.h>
#include <tileboot/palette.h>
#include <tileboot/sprite.h>

typedef struct Translucency Translucency;

/* How the colours of `palette` look over each other at `opacity`, from 0 to FIXED_ONE: each mix is
 * shown as a near colour of the palette, and a dark one keeps its hue. This takes 64 KB until the
 * scene ends, and about a second on a 486, so make it once, beside the assets.
 *
 * In a game that calls this, the build gives a palette's spare indices to likely mixes. */
const Translucency *translucency_new(const Palette *palette, Fixed opacity);

/* A field that is left zero changes nothing. */
typedef struct {
    Point pivot; /* from the flipped sprite's top left corner, and at most 32767 from it */

    /* A `scale_y` of 0 follows `scale`. Under 1/256 nothing is drawn, and the most is 256. */
    Fixed scale, scale_y;
    int angle; /* clockwise, after scaling; ANGLE_TURN is a whole turn */

    const Translucency *translucency;

    /* These leave alone the transparent pixels, and those with soft alpha. */
    const uint8_t *colour_map; /* PALETTE_SIZE entries: what each colour is drawn as */
    bool flash;                /* every colour is drawn as `flash_colour` instead */
    uint8_t flash_colour;

    Flip flip : 8; /* small, since a style of over 32 bytes is slower to pass */
} SpriteStyle;

/* The pivot goes at `at`, and the sprite is scaled and turned about it. Each pixel of the target
 * shows the sprite's pixel that lies under its middle. */
void sprite_draw_styled(const Surface *target, const Sprite *sprite, Point at, SpriteStyle style);

/* For shadows and dialogue boxes. For a dark room with lights in it, see light.h. */
void surface_fill_translucent(const Surface *target, Rect area, uint8_t colour,
                              const Translucency *translucency);
