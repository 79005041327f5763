/* Four pixels at a time in a 32-bit word: the row operations of the base tier, which the SSE2 tier
 * also uses for rows too short for a vector.
 *
 * `width` is 1 or a multiple of 4, and a constant wherever these are inlined, so that no loop or
 * test is left in the compiled code. */
#pragma once

#include "engine/base/compiler.h"
#include "engine/draw/blitter/blitter.h"

/* Makes GCC keep a pointer in one register, and forget how it was computed. Otherwise it keeps a
 * separate pointer for each unrolled access, and runs out of registers. */
#define IN_REGISTER(value) __asm__("" : "+r"(value))

enum { WORD_SIZE = sizeof(Word) };

/* For each row of a glyph, 0xFF in the bytes of its set pixels. */
extern const uint32_t glyph_row_masks[UINT8_MAX + 1][2];

ALWAYS_INLINE uint32_t word_of(uint8_t colour)
{
    return colour * 0x01010101U;
}

ALWAYS_INLINE uint32_t word_read(const uint8_t *pixels)
{
    return *(const Word *)pixels;
}

ALWAYS_INLINE void word_write(uint8_t *pixels, uint32_t word)
{
    *(Word *)pixels = word;
}

ALWAYS_INLINE void words_copy(uint8_t *target, const uint8_t *source, int width)
{
    if (width == 1)
        *target = *source;
    UNROLL(8)
    for (int x = 0; x + WORD_SIZE <= width; x += WORD_SIZE)
        word_write(target + x, word_read(source + x));
}

/* With a string instruction, for a long row of whole words. Returns the end of the target. */
ALWAYS_INLINE uint8_t *words_repeat_copy(uint8_t *target, const uint8_t *source, int width)
{
    size_t words = (size_t)width / WORD_SIZE;
    __asm__ volatile("rep movsl" : "+D"(target), "+S"(source), "+c"(words) : : "memory");
    return target;
}

ALWAYS_INLINE void words_fill(uint8_t *target, uint32_t pattern, int width)
{
    if (width == 1)
        *target = (uint8_t)pattern;
    UNROLL(8)
    for (int x = 0; x + WORD_SIZE <= width; x += WORD_SIZE)
        word_write(target + x, pattern);
}

/* Transparent source pixels are 0, so they need no masking of their own. */
ALWAYS_INLINE void words_overlay(uint8_t *target, const uint8_t *source, const uint8_t *masks,
                                 int width)
{
    if (width == 1)
        *target = (*target & *masks) | *source;
    UNROLL(8)
    for (int x = 0; x + WORD_SIZE <= width; x += WORD_SIZE)
        word_write(target + x,
                   (word_read(target + x) & word_read(masks + x)) | word_read(source + x));
}

ALWAYS_INLINE void words_overlay_mirrored(uint8_t *target, const uint8_t *source,
                                          const uint8_t *masks, int width)
{
    if (width == 1)
        words_overlay(target, source, masks, width);
    UNROLL(8)
    for (int x = 0; x + WORD_SIZE <= width; x += WORD_SIZE) {
        const int from = width - WORD_SIZE - x;
        const uint32_t behind = __builtin_bswap32(word_read(target + x));
        const uint32_t mixed = (behind & word_read(masks + from)) | word_read(source + from);
        word_write(target + x, __builtin_bswap32(mixed));
    }
}

/* The top bit of each byte says whether that byte is not 0: adding 0x7F carries into it. */
ALWAYS_INLINE uint32_t word_top_bits_of_opaque(uint32_t word)
{
    return ((word & word_of(0x7F)) + word_of(0x7F)) | word;
}

/* 0xFF in each byte that is 0. */
ALWAYS_INLINE uint32_t word_mask_of_zeros(uint32_t word)
{
    return ((word_top_bits_of_opaque(word) >> 7 & word_of(1)) + word_of(0x7F)) ^ word_of(0x80);
}

/* An overlay with no masks to go by. */
ALWAYS_INLINE void word_overlay_keyed(uint8_t *target, const uint8_t *source)
{
    const uint32_t word = word_read(source);
    word_write(target, (word_read(target) & word_mask_of_zeros(word)) | word);
}

/* The same, but quicker for ordinary art, in which most words are all clear or all opaque. */
ALWAYS_INLINE void words_overlay_keyed(uint8_t *target, const uint8_t *source, int width)
{
    if (width == 1 && *source != 0)
        *target = *source;
    UNROLL(8)
    for (int x = 0; x + WORD_SIZE <= width; x += WORD_SIZE) {
        const uint32_t word = word_read(source + x);
        if (word == 0)
            continue;
        const uint32_t zeros = ~word_top_bits_of_opaque(word) & word_of(0x80);
        if (zeros == 0)
            word_write(target + x, word);
        else
            word_write(target + x, (word_read(target + x) & (2 * zeros - (zeros >> 7))) | word);
    }
}

/* `ink` where the mask is set, and `paper` elsewhere. */
ALWAYS_INLINE uint32_t word_select(uint32_t mask, uint32_t ink, uint32_t paper)
{
    return paper ^ ((paper ^ ink) & mask);
}

ALWAYS_INLINE void words_glyph(uint8_t *target, int pitch, const Glyph *glyph, uint32_t ink)
{
    UNROLL(8)
    for (int y = 0; y < GLYPH_SIZE; y++, target += pitch) {
        const uint32_t *masks = glyph_row_masks[glyph->rows[y]];
        word_write(target, word_select(masks[0], ink, word_read(target)));
        word_write(target + WORD_SIZE, word_select(masks[1], ink, word_read(target + WORD_SIZE)));
    }
}
