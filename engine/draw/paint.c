#include "engine/draw/paint.h"
#include "engine/draw/blitter/blend.h"
#include "engine/draw/blitter/mix_strips.h"

/* Puts `colours` where the source is not transparent. */
ALWAYS_INLINE void put_where_opaque(uint8_t *target, uint32_t source, uint32_t colours)
{
    word_write(target, word_select(word_mask_of_zeros(source), word_read(target), colours));
}

ALWAYS_INLINE void mix_flash(uint8_t *target, uint32_t source, const uint8_t *ink)
{
    put_where_opaque(target, source, word_read(ink));
}

ALWAYS_INLINE void mix_mapped(uint8_t *target, uint32_t source, const uint8_t *map)
{
    put_where_opaque(target, source, word_look_up((const uint8_t *)&source, map));
}

ALWAYS_INLINE void mix_shadow(uint8_t *target, uint32_t source, const uint8_t *row)
{
    put_where_opaque(target, source, word_look_up(target, row));
}

/* Translucency on top of a colour map or soft alpha takes two look-ups a pixel. */
static void paint_twice_looked_up(const Block *block, Paint paint, bool mirrored)
{
    for (ptrdiff_t y = 0; y < block->height; y++) {
        uint8_t *target = block->target + y * block->target_pitch;
        const uint8_t *source = block->source + y * block->source_pitch;
        for (int x = 0; x < block->width; x++) {
            const uint8_t pixel = source[mirrored ? block->width - 1 - x : x];
            if (pixel == 0)
                continue;
            const uint8_t colour = paint.blend_table
                                       ? paint.blend_table[pixel * PALETTE_SIZE + target[x]]
                                       : paint.style->colour_map[pixel];
            target[x] = translucency_row(paint.style->translucency, colour)[target[x]];
        }
    }
}

/* Not inlined, so that blending does not pay for its set-up. */
NEVER_INLINE void paint_recoloured(const Block *block, const SpriteStyle *style, bool mirrored)
{
    const uint32_t ink = word_of(style->flash_colour);
    if (style->translucency)
        mix_block(
            (Mixing){mix_shadow, translucency_row(style->translucency, style->flash_colour), 16},
            block, mirrored);
    else if (style->flash)
        mix_block((Mixing){mix_flash, (const uint8_t *)&ink, 16}, block, mirrored);
    else
        mix_block((Mixing){mix_mapped, style->colour_map, 16}, block, mirrored);
}

void paint_block(const Block *block, Paint paint, bool mirrored)
{
    const SpriteStyle *style = paint.style;
    const uint8_t *table = paint_blend_table(paint);
    if (table)
        blend_block(block, table, mirrored);
    else if (style->translucency && (paint.blend_table || !style->flash))
        paint_twice_looked_up(block, paint, mirrored);
    else
        paint_recoloured(block, style, mirrored);
}
