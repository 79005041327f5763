/* The inner loops, 16 pixels at a time, in the compiler's portable vector types. */
#include "engine/words.h"

typedef uint8_t Vector __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint16_t VectorOfPairs __attribute__((vector_size(16)));
typedef uint32_t VectorOfWords __attribute__((vector_size(16)));
typedef uint64_t VectorOfHalves __attribute__((vector_size(16)));
typedef uint64_t Half __attribute__((aligned(1), may_alias));

enum { VECTOR_SIZE = sizeof(Vector), HALF_SIZE = sizeof(Half) };

/* A row of 8 pixels goes in the low half of a vector. */
ALWAYS_INLINE Vector vector_read(const void *pixels, int width)
{
    if (width == HALF_SIZE)
        return (Vector)(VectorOfHalves){*(const Half *)pixels, 0};
    return *(const Vector *)pixels;
}

ALWAYS_INLINE void vector_write(uint8_t *pixels, Vector vector, int width)
{
    if (width == HALF_SIZE)
        *(Half *)pixels = ((VectorOfHalves)vector)[0];
    else
        *(Vector *)pixels = vector;
}

ALWAYS_INLINE Vector vector_of(uint32_t pattern)
{
    return (Vector)(VectorOfWords){pattern, pattern, pattern, pattern};
}

/* SSE2 cannot shuffle bytes: swap them within pairs, and shuffle the pairs. */
ALWAYS_INLINE Vector vector_mirror(Vector vector, int width)
{
    VectorOfPairs pairs = (VectorOfPairs)vector;
    pairs = pairs << 8 | pairs >> 8;
    pairs = (VectorOfPairs){pairs[3], pairs[2], pairs[1], pairs[0],
                            pairs[7], pairs[6], pairs[5], pairs[4]};
    const VectorOfHalves halves = (VectorOfHalves)pairs;
    return width == HALF_SIZE ? (Vector)halves : (Vector)(VectorOfHalves){halves[1], halves[0]};
}

ALWAYS_INLINE void vector_overlay(uint8_t *target, Vector source, int width)
{
    vector_write(target, (vector_read(target, width) & (Vector)(source == 0)) | source, width);
}

ALWAYS_INLINE void row_copy(uint8_t *target, const uint8_t *source, int width)
{
    if (width < HALF_SIZE)
        words_copy(target, source, width);
    UNROLL(2)
    for (int x = 0; x + HALF_SIZE <= width; x += VECTOR_SIZE)
        vector_write(target + x, vector_read(source + x, width), width);
}

ALWAYS_INLINE void row_fill(uint8_t *target, uint32_t pattern, int width)
{
    if (width < HALF_SIZE)
        words_fill(target, pattern, width);
    UNROLL(2)
    for (int x = 0; x + HALF_SIZE <= width; x += VECTOR_SIZE)
        vector_write(target + x, vector_of(pattern), width);
}

ALWAYS_INLINE void row_overlay(uint8_t *target, const uint8_t *source, const uint8_t *masks,
                               int width)
{
    if (width < HALF_SIZE)
        words_overlay(target, source, masks, width);
    UNROLL(2)
    for (int x = 0; x + HALF_SIZE <= width; x += VECTOR_SIZE)
        vector_overlay(target + x, vector_read(source + x, width), width);
}

ALWAYS_INLINE void row_overlay_mirrored(uint8_t *target, const uint8_t *source,
                                        const uint8_t *masks, int width)
{
    if (width < HALF_SIZE)
        words_overlay_mirrored(target, source, masks, width);
    UNROLL(2)
    for (int x = 0; x + HALF_SIZE <= width; x += VECTOR_SIZE) {
        const int from = int_max(0, width - VECTOR_SIZE - x);
        vector_overlay(target + x, vector_mirror(vector_read(source + from, width), width), width);
    }
}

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

static void texels(uint8_t *target, int count, const TexelWalk *start)
{
    TexelWalk walk = *start;
    UNROLL(4)
    for (int x = 0; x < count; x++)
        target[x] = texel_next(&walk);
}

#define BLITTER blitter_sse2
#include "engine/blitter_loops.h"
