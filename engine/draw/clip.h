/* Clipping: which part of a picture falls on a surface. */
#pragma once

#include "engine/base/compiler.h"
#include "engine/draw/draw.h"

/* Scroll positions are clamped to this. Nothing shows from so far, and sums cannot overflow. */
enum { SCROLL_LIMIT = INT32_MAX / 2 };

/* Whether a picture of `size` at `at` shows on `target`. If so, `part` is what shows, measured from
 * the picture's own corner. Nothing overflows, wherever `at` is. */
static inline bool clip_picture(const Surface *target, Point at, Size size, Rect *part)
{
    if (USUALLY(surface_contains(target, at.x, at.y) &&
                (unsigned)size.width - 1 < (unsigned)(target->width - at.x) &&
                (unsigned)size.height - 1 < (unsigned)(target->height - at.y))) {
        *part = (Rect){0, 0, size.width, size.height};
        return true;
    }
    if (at.x >= target->width || at.y >= target->height || at.x <= -size.width ||
        at.y <= -size.height)
        return false;
    part->x = int_max(0, -at.x);
    part->y = int_max(0, -at.y);
    part->width = int_min(size.width, target->width - at.x) - part->x;
    part->height = int_min(size.height, target->height - at.y) - part->y;
    return !rect_is_empty(*part);
}

/* A quicker rect_intersect(), for coordinates too small to overflow. If the rectangles do not meet,
 * the result is empty, but not all zeros. */
static inline Rect rect_clip(Rect a, Rect b)
{
    const Point corner = {int_max(a.x, b.x), int_max(a.y, b.y)};
    return (Rect){corner.x, corner.y, int_min(a.x + a.width, b.x + b.width) - corner.x,
                  int_min(a.y + a.height, b.y + b.height) - corner.y};
}

static inline bool rect_equals(Rect a, Rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

enum { RECT_SIDES = 4 };

/* Cuts what lies outside `inner`, on a surface of size `whole`, into up to four rectangles that are
 * not empty. Returns how many. `inner` lies on the surface, or is all zeros. */
static inline int rects_around(Rect inner, Size whole, Rect sides[RECT_SIDES])
{
    const int right = inner.x + inner.width, bottom = inner.y + inner.height;
    int count = 0;
    if (inner.y > 0)
        sides[count++] = (Rect){0, 0, whole.width, inner.y};
    if (inner.x > 0)
        sides[count++] = (Rect){0, inner.y, inner.x, inner.height};
    if (inner.height > 0 && right < whole.width)
        sides[count++] = (Rect){right, inner.y, whole.width - right, inner.height};
    if (bottom < whole.height)
        sides[count++] = (Rect){0, bottom, whole.width, whole.height - bottom};
    return count;
}

/* Division that rounds down, where C's rounds towards zero. The divisor must be positive. */
static inline int floor_divide(int value, int divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int floor_modulo(int value, int divisor)
{
    const int rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

/* For a picture of `size` whose pixel `scroll` is at the target's top left corner: fills the rest
 * of the target with `colour`, and returns the area that is left for the picture. */
Rect clip_surround(const Surface *target, Size size, Point scroll, uint8_t colour);
