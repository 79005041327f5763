/* A surface is a rectangle of pixels in memory, one palette index each: the screen's back buffer,
 * a picture, or a window into another surface. A `const Surface` can still be drawn on. */
#pragma once

#include <stdint.h>
#include <tileboot/geometry.h>

/* The instructions that drawing may use. Both give the same pixels. */
typedef enum { TIER_BASE, TIER_SSE2 } Tier;

typedef struct {
    uint8_t *pixels;
    int width, height;
    int pitch; /* bytes from one row to the next */

    /* These two may be left zero. */
    Tier tier;
    Point *camera_hint; /* views note their camera here, for a display that scrolls in hardware */
} Surface;

/* A black surface that lasts until the scene ends. */
Surface surface_new(Size size);

/* A new surface with the same pixels, which lasts until the scene ends. To copy a part, give it a
 * surface_window(). To copy one surface onto another, see surface_put() in put.h. */
Surface surface_copy(const Surface *source);

/* The part of `area` that lies on the surface, sharing its pixels. Draw on it to clip to it. */
Surface surface_window(const Surface *surface, Rect area);

static inline Size surface_size(const Surface *surface)
{
    return (Size){surface->width, surface->height};
}

static inline Rect surface_bounds(const Surface *surface)
{
    return (Rect){0, 0, surface->width, surface->height};
}

/* 0 for a point off the surface. */
static inline uint8_t surface_read(const Surface *surface, Point at)
{
    if ((unsigned)at.x >= (unsigned)surface->width || (unsigned)at.y >= (unsigned)surface->height)
        return 0;
    return surface->pixels[(intptr_t)at.y * surface->pitch + at.x];
}

/* Does nothing for a point off the surface. */
static inline void surface_write(const Surface *target, Point at, uint8_t colour)
{
    if ((unsigned)at.x < (unsigned)target->width && (unsigned)at.y < (unsigned)target->height)
        target->pixels[(intptr_t)at.y * target->pitch + at.x] = colour;
}

void surface_fill(const Surface *target, Rect area, uint8_t colour);
void surface_clear(const Surface *target, uint8_t colour);
