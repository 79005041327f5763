/* Pixel fonts: outline fonts whose glyphs are squares on a grid. Hinting, or a size that is not a
 * multiple of the grid's, mangles them, and the file does not say what that size is. */
#pragma once

#include "tools/content/import/font/charset.h"

typedef struct {
    double x, y;
} GridOffset;

typedef struct {
    double size;       /* its squares to the em, which need not be whole; 0 if there is no grid */
    GridOffset offset; /* of its lines from the origin, in squares, from -0.5 to 0.5 */
} FontGrid;

/* `glyphs` is from charset_list(). */
FontGrid font_grid_find(FT_Face face, const GArray *glyphs);

/* How many pixels wide a square is at that size; 0 unless it is a whole number. */
int font_grid_scale(FontGrid grid, int size);

/* Draws the glyph in the face's slot, with `scale` pixels to a square. */
bool font_grid_draw(FT_Face face, FontGrid grid, int scale, uint32_t number);
