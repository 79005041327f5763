/* The loops of a Blitter, for a tier's source file to include last. That file defines:
 *     BLITTER       the table's name
 *     HAS_VECTORS   whether it is the SSE2 tier
 *     ROW_STEP      the pixels that it moves at once, and step_overlay() for that many
 *     row_copy(), row_fill(), row_overlay(), row_overlay_mirrored() and row_overlay_keyed(), for
 *         the widths of strips
 *     glyphs()
 *     fetch_slanted(), for a span of a quad that crosses the texture's rows */
#pragma once

#include "engine/draw/blitter/loop_blocks.h"
#include "engine/draw/blitter/loop_cells.h"
#include "engine/draw/blitter/loop_shifted.h"
#include "engine/draw/blitter/loop_spread.h"
#include "engine/draw/blitter/loop_texels.h"

const Blitter BLITTER = {
    .copy = copy,
    .copy_shifted = copy_shifted,
    .overlay = overlay,
    .overlay_mirrored = overlay_mirrored,
    .overlay_keyed = overlay_keyed,
    .fill = fill,
    .paint_cells = paint_cells,
    .glyphs = glyphs,
    .texels = texels,
    .spread = spread,
};
