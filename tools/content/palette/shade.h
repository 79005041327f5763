/* Pixels before a palette is chosen: each is a shade, one of the colours that a VGA can show, or
 * else a glaze, which is translucent. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

/* The pixels of one cell or picture. */
typedef struct {
    const Shade *shades;
    size_t count;
    bool keyed; /* index 0 means transparent here, so black needs another index */
} Art;
