/* What the grids on the back buffer showed when they were last drawn, so that characters that did
 * not change are not drawn again. A Grid is the game's own and may be made anew for each frame, so
 * a grid is known by its place on the screen. */
#pragma once

#include "engine/draw/backdrop.h"
#include <tileboot/grid.h>

/* Lists the parts of `place`, from journal_locate(), that have to be drawn, and takes it that they
 * will be. Returns the backdrop to set afterwards; or NULL, with the list's budget spent, if it
 * remembers nothing.
 *
 * `cells` are the grid's columns and rows that show. */
Backdrop *grid_memory_update(Rect place, const Grid *grid, Point scroll, Rect cells,
                             AreaList *list);

static inline int grid_character_width(const Grid *grid)
{
    return grid->double_width ? 2 * GLYPH_SIZE : GLYPH_SIZE;
}
