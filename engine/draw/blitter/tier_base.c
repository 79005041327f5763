/* The inner loops for any 486. */
#include "engine/draw/blitter/texel_walk.h"
#include "engine/draw/blitter/words.h"

#define row_copy             words_copy
#define row_fill             words_fill
#define row_overlay          words_overlay
#define row_overlay_keyed    words_overlay_keyed
#define step_overlay         word_overlay_keyed
#define row_overlay_mirrored words_overlay_mirrored

/* The leftmost pixel is a nibble's highest bit and a word's lowest byte. */
#define NIBBLE_MASK(n)                                                                             \
    (((n) >> 3 & 1) * 0xFFU | ((n) >> 2 & 1) * 0xFF00U | ((n) >> 1 & 1) * 0xFF0000U |              \
     ((n)&1) * 0xFF000000U)
#define ROW_1(n)                                                                                   \
    {                                                                                              \
        NIBBLE_MASK((n) >> 4), NIBBLE_MASK(n)                                                      \
    }
#define ROW_4(n)  ROW_1(n), ROW_1((n) + 1), ROW_1((n) + 2), ROW_1((n) + 3)
#define ROW_16(n) ROW_4(n), ROW_4((n) + 4), ROW_4((n) + 8), ROW_4((n) + 12)
#define ROW_64(n) ROW_16(n), ROW_16((n) + 16), ROW_16((n) + 32), ROW_16((n) + 48)

const uint32_t glyph_row_masks[UINT8_MAX + 1][2] = {ROW_64(0), ROW_64(64), ROW_64(128),
                                                    ROW_64(192)};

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
