/* The pipeline's pixels, before a palette is chosen. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <tileboot/palette.h>

/* A colour that a VGA can show: six bits each of red, green and blue, red highest. */
typedef uint32_t Rgb666;
enum { RGB666_BLACK = 0, RGB666_COUNT = 1 << 18 };

/* Its value says what it is:
 *     below PIXEL_CLEAR          opaque: an Rgb666
 *     PIXEL_CLEAR                transparent
 *     above that                 translucent: premultiplied ARGB, with an alpha of 1 to 254
 *     PIXEL_FIRST_CURVE + n      translucent, with a blend mode: curve n of blending.h
 */
typedef uint32_t Pixel;
enum { PIXEL_CLEAR = RGB666_COUNT };
#define PIXEL_FIRST_CURVE 0xFF000000U

/* The pixels of one cell or picture. */
typedef struct {
    const Pixel *pixels;
    size_t count;
    bool keyed; /* index 0 is its colour key, so black needs another index */
} Art;

static inline bool pixel_is_opaque(Pixel pixel)
{
    return pixel < PIXEL_CLEAR;
}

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

/* `parts` of `front` in every `whole`, and the rest `behind`. */
static inline Rgb666 rgb666_mix(Rgb666 front, Rgb666 behind, unsigned parts, unsigned whole)
{
    Rgb666 mix = 0;
    for (int shift = 12; shift >= 0; shift -= 6)
        mix |= ((front >> shift & 0x3F) * parts + (behind >> shift & 0x3F) * (whole - parts) +
                whole / 2) /
                   whole
               << shift;
    return mix;
}
