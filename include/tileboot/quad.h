/* Texture mapping onto any four corners. */
#pragma once

#include <tileboot/surface.h>

typedef enum {
    QUAD_OPAQUE,
    QUAD_TRANSPARENT, /* colour 0 is left out */
} QuadMode;

/* The corners take the texture's top left, top right, bottom right and bottom left, and may cross.
 * They lie between pixels: (0, 0), (w, 0), (w, h), (0, h) copies a texture of w x h exactly, and
 * quads that share an edge neither overlap nor leave a gap. Texture positions are interpolated
 * down the edges and then along each row, so no diagonal shows. A texture's first 32767 rows and
 * columns are used. */
void quad_draw(const Surface *target, const Surface *texture, const Point corners[4],
               QuadMode mode);
