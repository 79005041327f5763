/* The scroll cache: a picture kept in a circular buffer, row after row.
 *
 * Moving the picture by (dx, dy) only moves its start by dy * width + dx. Every pixel that stays in
 * sight is then where it belongs already, and only the edges that came into sight need painting.
 * Here a picture of 4x3 moves right by one:
 *
 *     before    [a b c d|e f g h|i j k l]     Each row's first pixel has left the picture. Its
 *                ^ start                      place becomes the last pixel of the row above, and
 *     after     [*|b c d *|f g h *|j k l]     is painted anew: *. The last row wraps round.
 *                  ^ start */
#pragma once

#include <stddef.h>
#include <tileboot/surface.h>

typedef struct {
    uint8_t *bytes; /* width * height, and a spare row: see ring.c */
    Size size;
    int start; /* where the top left pixel is */
} Ring;

/* Must set every pixel of `target`, whose top left corner is at `corner` in the picture. */
typedef void RingPainter(const Surface *target, Point corner, const void *context);

static inline size_t ring_bytes(Size size)
{
    return (size_t)size.width * ((size_t)size.height + 1);
}

Ring ring_new(Size size);

/* Paints `area`, which lies within the picture. */
void ring_paint(Ring *ring, Rect area, Tier tier, RingPainter *paint, const void *context);

/* Moves by less than the picture's size, and paints what comes into sight. */
void ring_scroll(Ring *ring, Point step, Tier tier, RingPainter *paint, const void *context);

/* Covers `target`, which is not empty, with the part of the picture from `corner`. */
void ring_show(const Surface *target, Ring *ring, Point corner);
