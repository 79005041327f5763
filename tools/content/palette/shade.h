/* Pixels before a palette is chosen: each is a shade, one of the colours that a VGA can show, or
 * else a glaze, which is translucent. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <tileboot/palette.h>

/* Six bits each of red, green and blue; or SHADE_CLEAR; or a glaze, which is larger than either:
 * premultiplied ARGB that is not opaque, or the number of a curve (blending.h). */
typedef uint32_t Shade;
enum { SHADE_BLACK = 0, SHADE_COUNT = 1 << 18, SHADE_CLEAR = SHADE_COUNT };
#define SHADE_FIRST_CURVE 0xFF000000U

static inline bool shade_is_glaze(Shade shade)
{
    return shade > SHADE_CLEAR;
}

static inline bool shade_is_curve(Shade shade)
{
    return shade >= SHADE_FIRST_CURVE;
}

static inline Shade shade_from_rgb(uint32_t rgb)
{
    return (rgb >> 6 & 0x3F000) | (rgb >> 4 & 0xFC0) | (rgb >> 2 & 0x3F);
}

static inline Shade shade_from_colour(Colour colour)
{
    return (Shade)(colour.red << 12 | colour.green << 6 | colour.blue);
}

static inline Colour shade_to_colour(Shade shade)
{
    return (Colour){(uint8_t)(shade >> 12), shade >> 6 & COLOUR_LEVEL_MAX,
                    shade & COLOUR_LEVEL_MAX};
}

/* Squared, in the DAC's levels. */
static inline int colour_distance(Colour a, Colour b)
{
    const int red = a.red - b.red;
    const int green = a.green - b.green;
    const int blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}

/* The pixels of one cell or picture. */
typedef struct {
    const Shade *shades;
    size_t count;
    bool keyed; /* index 0 means transparent here, so black needs another index */
} Art;

/* One pixel of a world, seen through one glaze. A list has a pixel's together, from the back. */
typedef struct {
    Shade glaze, result;
    Shade behind : 24;
    bool is_keyed : 1;      /* as the Art that `behind` is from */
    bool is_over_blend : 1; /* the one before this, in place of `behind` */
    bool is_covered : 1;    /* by the glaze of the next */
} Blend;
