/* The inner loops for any 486. */
#include "engine/words.h"

#define row_copy             words_copy
#define row_fill             words_fill
#define row_overlay          words_overlay
#define row_overlay_mirrored words_overlay_mirrored

static void glyphs(uint8_t *target, int pitch, const Font *font, const char *text, int count,
                   uint8_t colour)
{
    const uint32_t ink = word_of(colour);
    for (int i = 0; i < count; i++, target += GLYPH_SIZE)
        words_glyph(target, pitch, &font->glyphs[(uint8_t)text[i]], ink);
}

static void texels(uint8_t *target, int count, const TexelWalk *start)
{
    TexelWalk walk = *start;
    UNROLL(4)
    for (int x = 0; x < count; x++)
        target[x] = texel_next(&walk);
}

#define BLITTER blitter_base
#include "engine/blitter_loops.h"
