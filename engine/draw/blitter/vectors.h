/* Sixteen pixels at a time, in the compiler's portable vector types: the row operations of the SSE2
 * tier. */
#pragma once

#include "engine/draw/blitter/words.h"

#define HAS_VECTORS true
#define ROW_STEP    VECTOR_SIZE

typedef uint8_t Vector __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint16_t VectorOfPairs __attribute__((vector_size(16)));
typedef int16_t VectorOfShorts __attribute__((vector_size(16)));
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
    __asm__("" : "+x"(source)); /* or GCC loads it twice, and loads are the bottleneck */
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

ALWAYS_INLINE void row_overlay_keyed(uint8_t *target, const uint8_t *source, int width)
{
    if (width < HALF_SIZE)
        words_overlay_keyed(target, source, width);
    if (width == 2 * VECTOR_SIZE) { /* all four loads before either store */
        Vector a = vector_read(source, 16), b = vector_read(source + 16, 16);
        __asm__("" : "+x"(a), "+x"(b));
        Vector c = vector_read(target, 16), d = vector_read(target + 16, 16);
        __asm__("" : "+x"(c), "+x"(d));
        vector_write(target, (c & (Vector)(a == 0)) | a, 16);
        vector_write(target + 16, (d & (Vector)(b == 0)) | b, 16);
        return;
    }
    UNROLL(2)
    for (int x = 0; x + HALF_SIZE <= width; x += VECTOR_SIZE)
        vector_overlay(target + x, vector_read(source + x, width), width);
}

ALWAYS_INLINE void row_overlay(uint8_t *target, const uint8_t *source, const uint8_t *masks,
                               int width)
{
    if (width < HALF_SIZE)
        words_overlay(target, source, masks, width);
    else
        row_overlay_keyed(target, source, width);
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

ALWAYS_INLINE void step_overlay(uint8_t *target, const uint8_t *source)
{
    vector_overlay(target, vector_read(source, VECTOR_SIZE), VECTOR_SIZE);
}
