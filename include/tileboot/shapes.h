/* Lines and round things. Clipping never moves a pixel: what shows is part of the whole shape.
 * For a filled rectangle, see surface_fill(). */
#pragma once

#include <tileboot/surface.h>

/* Both ends are drawn, and swapping them gives the same pixels. */
void shape_line(const Surface *target, Point from, Point to, uint8_t colour);

/* The outermost pixels of `area`. */
void shape_rectangle(const Surface *target, Rect area, uint8_t colour);

/* The pixels with dx * dx + dy * dy <= radius * (radius + 1). A negative radius draws nothing. */
void shape_disc(const Surface *target, Point centre, int radius, uint8_t colour);

/* The disc's outline: its pixels that have a side on the outside. */
void shape_circle(const Surface *target, Point centre, int radius, uint8_t colour);
