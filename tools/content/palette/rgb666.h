/* Pixels before a palette is chosen. An opaque one is RGB666: a colour that a VGA can show. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <tileboot/palette.h>

/* Six bits each of red, green and blue. */
typedef uint32_t Rgb666;
enum { RGB666_BLACK = 0, RGB666_COUNT = 1 << 18 };

/* An Rgb666; or PIXEL_CLEAR; or a translucent colour, which is larger than either: premultiplied
 * ARGB that is not opaque, or the number of a curve (blending.h). */
typedef uint32_t Pixel;
enum { PIXEL_CLEAR = RGB666_COUNT };
#define PIXEL_FIRST_CURVE 0xFF000000U

static inline bool pixel_is_translucent(Pixel pixel)
{
    return pixel > PIXEL_CLEAR;
}

static inline bool pixel_is_curve(Pixel pixel)
{
    return pixel >= PIXEL_FIRST_CURVE;
}

static inline Rgb666 rgb666_from_rgb(uint32_t rgb)
{
    return (rgb >> 6 & 0x3F000) | (rgb >> 4 & 0xFC0) | (rgb >> 2 & 0x3F);
}

static inline Rgb666 rgb666_from_colour(Colour colour)
{
    return (Rgb666)(colour.red << 12 | colour.green << 6 | colour.blue);
}

static inline Colour rgb666_to_colour(Rgb666 rgb666)
{
    return (Colour){(uint8_t)(rgb666 >> 12), rgb666 >> 6 & COLOUR_LEVEL_MAX,
                    rgb666 & COLOUR_LEVEL_MAX};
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
    const Pixel *pixels;
    size_t count;
    bool keyed; /* index 0 means transparent here, so black needs another index */
} Art;

/* One pixel of a world, seen through one translucent colour. A list has a pixel's together, from
 * the back. */
typedef struct {
    Pixel front;
    Rgb666 result;
    Rgb666 behind : 24;
    bool is_keyed : 1;      /* as the Art that `behind` is from */
    bool is_over_blend : 1; /* the one before this, in place of `behind` */
    bool is_covered : 1;    /* by the translucent colour of the next */
} Blend;
