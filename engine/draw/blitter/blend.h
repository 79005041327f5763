/* Blending by table. A source pixel picks a row of PALETTE_SIZE bytes, and the pixel behind it
 * picks the result from that row. A source pixel of 0 is transparent. It may or may not be looked
 * up, so row 0 must map each colour to itself. */
#pragma once

#include "engine/base/compiler.h"
#include "engine/draw/blitter/blitter.h"

/* For blend_block(). The second is a short cut for the commonest sprites and cells. */
void blend_any(const Block *block, const uint8_t *table, bool mirrored);
FAST_CALL void blend_16(const Block *block, const uint8_t *table);

static inline void blend_block(const Block *block, const uint8_t *table, bool mirrored)
{
    if (block->width == 16 && !mirrored)
        blend_16(block, table);
    else
        blend_any(block, table, mirrored);
}

/* The translucent pixels of a plane's cells. Its context is a PlaneMoment. */
CellPainter blend_cells;
