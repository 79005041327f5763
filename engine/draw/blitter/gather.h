/* Making a word of bytes that lie apart, as look-ups and scaling must. Loading each straight into
 * its part of a register takes five instructions for four, where shifting and merging take ten. */
#pragma once

#include "engine/draw/blitter/words.h"

/* As IN_REGISTER, but names the register. Only EAX to EDX can be addressed by the byte. Left alone,
 * GCC fills those with other values, and then has to copy to and fro. */
#define KEEP_IN(which, value) __asm__("" : which(value))
#define BYTE_REGISTERS        "+Q"
#define EBX                   "+b"
#define ECX                   "+c"
#define ESI                   "+S"
#define EDI                   "+D"

/* Replaces byte 0 or 1 of a word. As a union this is one instruction; with masks it is four. */
ALWAYS_INLINE uint32_t word_with_byte(uint32_t word, int place, uint8_t byte)
{
    union {
        uint32_t word;
        uint8_t bytes[WORD_SIZE];
    } parts;
    KEEP_IN(BYTE_REGISTERS, word);
    parts.word = word;
    parts.bytes[place] = byte;
    word = parts.word;
    KEEP_IN(BYTE_REGISTERS, word);
    return word;
}

ALWAYS_INLINE uint32_t word_gather(const uint8_t *bytes, ptrdiff_t first, ptrdiff_t second,
                                   ptrdiff_t third, ptrdiff_t fourth)
{
    const uint32_t upper = word_with_byte(bytes[third], 1, bytes[fourth]) << 16;
    return word_with_byte(word_with_byte(upper, 0, bytes[first]), 1, bytes[second]);
}

/* Looks up four pixels. The third is read from memory, which is quicker than getting it out of the
 * word by a shift and a mask. */
ALWAYS_INLINE uint32_t word_look_up(const uint8_t *pixels, const uint8_t *table)
{
    const uint32_t word = word_read(pixels);
    return word_gather(table, (uint8_t)word, (uint8_t)(word >> 8), pixels[2],
                       (uint8_t)(word >> 24));
}
