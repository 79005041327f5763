/* How a styled sprite's pixels go on the target, wherever they were fetched from. */
#pragma once

#include "engine/draw/blitter/blitter.h"
#include "engine/draw/translucency.h"

typedef struct {
    const SpriteStyle *style;
    const uint8_t *blend_table; /* if the pixels are blend indices; else NULL */
} Paint;

static inline bool paint_is_plain(Paint paint)
{
    const SpriteStyle *style = paint.style;
    return !paint.blend_table && !style->translucency && !style->flash && !style->colour_map;
}

/* If the paint is one blend and nothing else, its table; else NULL. */
static inline const uint8_t *paint_blend_table(Paint paint)
{
    const SpriteStyle *style = paint.style;
    if (!style->translucency)
        return paint.blend_table;
    return paint.blend_table || style->flash || style->colour_map ? NULL
                                                                  : style->translucency->table;
}

/* For a paint that is not plain. The block needs no masks. */
void paint_block(const Block *block, Paint paint, bool mirrored);
