/* The inner loops for any 486. */
#include "engine/draw/blitter/texel_walk.h"
#include "engine/draw/blitter/words.h"

#define row_copy             words_copy
#define row_fill             words_fill
#define row_overlay          words_overlay
#define row_overlay_keyed    words_overlay_keyed
#define step_overlay         word_overlay_keyed
#define row_overlay_mirrored words_overlay_mirrored

static void glyphs(uint8_t *target, int pitch, const Font *font, const char *text, int count,
                   uint8_t colour)
{
    const uint32_t ink = word_of(colour);
    for (int i = 0; i < count; i++, target += GLYPH_SIZE)
        words_glyph(target, pitch, &font->glyphs[(uint8_t)text[i]], ink);
}

ALWAYS_INLINE void fetch_slanted(uint8_t *target, const TexelSpan *span, const Surface *texture)
{
    walk_span(target, span, texture, false);
}

#define ROW_STEP    WORD_SIZE
#define HAS_VECTORS false
#define BLITTER     blitter_base
#include "engine/draw/blitter/loops.h"
