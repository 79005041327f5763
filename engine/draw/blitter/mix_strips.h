/* The loop for drawing that looks pixels up in tables. SSE2 cannot do that, so both tiers share it.
 * Unlike loop_strips.h it never does a pixel twice, which would blend it twice. */
#pragma once

#include "engine/draw/blitter/gather.h"

/* Puts four source pixels on the four at `target`. Those of 0 must change nothing. It is passed as
 * a constant, and vanishes on inlining. */
typedef void Mixer(uint8_t *target, uint32_t source, const uint8_t *table);

/* All but `table` are constants. */
typedef struct {
    Mixer *mix;
    const uint8_t *table;
    int strip_max; /* 16, or 32 where a tenth more speed is worth twice the code */
} Mixing;

/* Draws `width` columns from `x`. Source bytes outside the mask `wanted` count as transparent. */
ALWAYS_INLINE void mix_strip(Mixing mixing, const Block *block, bool mirrored, int x, int width,
                             uint32_t wanted)
{
    const ptrdiff_t target_pitch = block->target_pitch;
    const ptrdiff_t source_pitch = block->source_pitch;
    uint8_t *target = block->target + x;
    const uint8_t *source = block->source + (mirrored ? block->width - width - x : x);
    int rows = block->height;
    do {
        UNROLL(8)
        for (int i = 0; i < width; i += WORD_SIZE) {
            uint32_t word = word_read(source + (mirrored ? width - WORD_SIZE - i : i));
            word = (mirrored ? __builtin_bswap32(word) : word) & wanted;
            KEEP_IN(EBX, word);
            if (USUALLY(word != 0))
                mixing.mix(target + i, word, mixing.table);
        }
        /* Both pointers go down a row. In assembly, so that the pitches can stay in memory. */
        __asm__("add %2, %0; add %3, %1"
                : "+&D"(target), "+&S"(source)
                : "g"(target_pitch), "g"(source_pitch)
                : "cc");
    } while (--rows != 0);
}

ALWAYS_INLINE void mix_strips(Mixing mixing, const Block *block, bool mirrored)
{
    int x = 0;
    for (; mixing.strip_max == 32 && x + 32 <= block->width; x += 32)
        mix_strip(mixing, block, mirrored, x, 32, UINT32_MAX);
    for (; x + 16 <= block->width; x += 16)
        mix_strip(mixing, block, mirrored, x, 16, UINT32_MAX);
    for (; x + WORD_SIZE <= block->width; x += WORD_SIZE)
        mix_strip(mixing, block, mirrored, x, WORD_SIZE, UINT32_MAX);
    /* The last strip overlaps the one before, so it masks out the pixels that are done. */
    const int done = x + WORD_SIZE - block->width;
    if (done < WORD_SIZE)
        mix_strip(mixing, block, mirrored, x - done, WORD_SIZE, UINT32_MAX << 8 * done);
}

/* For a block that is narrower than a word. */
ALWAYS_INLINE void mix_singly(Mixing mixing, const Block *block, bool mirrored)
{
    for (int x = 0; x < block->width; x++) {
        uint8_t *target = block->target + x;
        const uint8_t *source = block->source + (mirrored ? block->width - 1 - x : x);
        for (int rows = block->height; rows > 0; rows--) {
            uint32_t word = *target;
            mixing.mix((uint8_t *)&word, *source, mixing.table);
            *target = (uint8_t)word;
            target += block->target_pitch;
            source += block->source_pitch;
        }
    }
}

ALWAYS_INLINE void mix_block(Mixing mixing, const Block *block, bool mirrored)
{
    if (block->width < WORD_SIZE)
        mix_singly(mixing, block, mirrored);
    else if (mirrored)
        mix_strips(mixing, block, true);
    else
        mix_strips(mixing, block, false);
}
