/* engine/draw draws on surfaces: sprites, shapes, quads and planes of cells. The calls that a game
 * makes are declared in include/tileboot.
 *
 * Each call takes the same three steps. It clips (clip.h), lists the rectangle that it will change
 * (dirty.h), and writes the pixels, mostly by one of the inner loops in blitter/. */
#pragma once

#include <stddef.h>
#include <tileboot/surface.h>

/* Sets the tier of the surfaces that surface_new() makes from now on. It is TIER_BASE at first. */
void surface_choose_tier(Tier tier);

static inline uint8_t *pixel_address(const Surface *surface, int x, int y)
{
    return surface->pixels + (ptrdiff_t)y * surface->pitch + x;
}

static inline bool surface_contains(const Surface *surface, int x, int y)
{
    return (unsigned)x < (unsigned)surface->width && (unsigned)y < (unsigned)surface->height;
}
