/* The tile renderer's clipping: which parts of which cells of a grid fall on a surface. Tile maps
 * and character grids differ only in the painter that they pass.
 *
 * Clipping each tile by itself would repeat the same sums for hundreds of tiles. But all the tiles
 * along one edge of the surface are cut alike, so the grid falls into at most nine blocks:
 *
 *     +-+-----------+--+
 *     |1|     2     | 3|     5         whole cells
 *     +-+---+---+---+--+     2, 8      cells that have lost their top or bottom
 *     | |   |   |   |  |     4, 6      cells that have lost a side
 *     |4+---+-5-+---+ 6|     1,3,7,9   one cell each, cut both ways
 *     | |   |   |   |  |
 *     +-+---+---+---+--+     A grid that repeats has more blocks, since a block also ends
 *     |7|     8     | 9|     where the grid does.
 *     +-+-----------+--+ */
#pragma once

#include <tileboot/surface.h>

typedef struct {
    Size cell;
    int columns, rows;
    bool repeats_x, repeats_y;
} GridLayout;

/* Neighbouring cells that all show the same part of themselves. */
typedef struct {
    Point at;        /* where the first cell's part begins on the surface */
    uint8_t *target; /* the same, as an address */
    int pitch;       /* bytes from one row of the target to the next */
    Point first;     /* the first cell's column and row in the grid */
    int columns, rows;
    Rect part; /* of each cell, measured from its own corner */
} CellBlock;

typedef void CellPainter(const CellBlock *cells, const void *context);

/* Calls `paint` for each block. `scroll` is the grid's pixel at the target's top left corner, and
 * must be within 2^30 of 0. */
void cells_walk(const Surface *target, const GridLayout *layout, Point scroll, CellPainter *paint,
                const void *context);
