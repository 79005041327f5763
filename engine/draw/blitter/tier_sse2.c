/* The inner loops for SSE2. */
#include "engine/draw/blitter/texel_walk.h"
#include "engine/draw/blitter/vectors.h"

static void glyphs(uint8_t *target, int pitch, const Font *font, const char *text, int count,
                   uint8_t colour)
{
    const Vector ink = vector_of(word_of(colour));
    for (; count >= 2; count -= 2, text += 2, target += VECTOR_SIZE) {
        const Glyph *left = &font->glyphs[(uint8_t)text[0]];
        const Glyph *right = &font->glyphs[(uint8_t)text[1]];
        uint8_t *row = target;
        UNROLL(8)
        for (int y = 0; y < GLYPH_SIZE; y++, row += pitch) {
            const Vector mask =
                (Vector)(VectorOfHalves){*(const Half *)glyph_row_masks[left->rows[y]],
                                         *(const Half *)glyph_row_masks[right->rows[y]]};
            *(Vector *)row = (*(Vector *)row & ~mask) | (ink & mask);
        }
    }
    if (count == 1)
        words_glyph(target, pitch, &font->glyphs[(uint8_t)text[0]], word_of(colour));
}

enum { LANES = VECTOR_SIZE / WORD_SIZE, TEXEL_GROUP = 2 * LANES };

/* Four neighbouring pixels' places along one axis of a texture, and the step to the next four. */
typedef struct {
    VectorOfWords at, step;
} TexelLanes;

ALWAYS_INLINE TexelLanes lanes_from(Fixed start, Fixed step)
{
    const VectorOfWords one = (VectorOfWords)vector_of((uint32_t)step);
    const VectorOfWords odd = {0, UINT32_MAX, 0, UINT32_MAX};
    const VectorOfWords upper = {0, 0, UINT32_MAX, UINT32_MAX};
    return (TexelLanes){(uint32_t)start + (one & odd) + ((one + one) & upper), LANES * one};
}

/* One pmaddwd turns four pairs of column and row into offsets, by `weights` of 1 and the pitch. */
ALWAYS_INLINE void fetch_group(uint8_t *target, const uint8_t *pixels, Vector weights,
                               TexelLanes *u, TexelLanes *v)
{
    VectorOfWords offsets[TEXEL_GROUP / LANES];
    UNROLL(2)
    for (int i = 0; i < TEXEL_GROUP / LANES; i++) {
        const VectorOfWords pairs = u->at >> FIXED_SHIFT | (v->at & (uint32_t)-FIXED_ONE);
        offsets[i] = (VectorOfWords)__builtin_ia32_pmaddwd128((VectorOfShorts)pairs,
                                                              (VectorOfShorts)weights);
        u->at += u->step;
        v->at += v->step;
    }
    __asm__("" : "+m"(offsets)); /* through memory is the quickest way out of a vector */
    UNROLL(TEXEL_GROUP)
    for (int x = 0; x < TEXEL_GROUP; x++) {
        unsigned texel = pixels[offsets[x / LANES][x % LANES]];
        __asm__("" : "+q"(texel)); /* load a whole register: loading a byte of one stalls */
        target[x] = (uint8_t)texel;
    }
}

ALWAYS_INLINE void fetch_slanted(uint8_t *target, const TexelSpan *span, const Surface *texture)
{
    if (span->count < TEXEL_GROUP || texture->pitch > INT16_MAX) {
        walk_span(target, span, texture, false);
        return;
    }
    const uint8_t *const pixels = texture->pixels;
    const Vector weights = vector_of((uint32_t)texture->pitch << 16 | 1);
    TexelLanes u = lanes_from(span->u, span->u_step);
    TexelLanes v = lanes_from(span->v, span->v_step);
    const uint8_t *const last = target + span->count - TEXEL_GROUP;
    for (; target < last; target += TEXEL_GROUP)
        fetch_group(target, pixels, weights, &u, &v);
    /* The last group overlaps the one before. */
    const uint32_t excess = (uint32_t)(target - last);
    u.at -= excess * (uint32_t)span->u_step;
    v.at -= excess * (uint32_t)span->v_step;
    fetch_group(target - excess, pixels, weights, &u, &v);
}

#define BLITTER blitter_sse2
#include "engine/draw/blitter/loops.h"
