/* A typeface in the pack: a font's glyphs at one size, and the kerning between them. */
#pragma once

#include "formats/pack.h"

enum {
    PACK_MAX_GLYPH_SIDE = 1 << 10, /* also of an offset, an advance and a line's height */
    PACK_MAX_GLYPHS = UINT16_MAX,
    PACK_STRIP_WIDTH = 8,
    PACK_LEFTMOST_BIT = 0x80, /* of a strip's row */
    PACK_LATIN_CODES = 256,
};

typedef struct {
    uint32_t code; /* in Unicode */

    /* Where its pixels start in the typeface's `bits`. They lie in upright strips from the left, a
     * byte for each row of a strip, with the leftmost pixel in the highest bit. */
    uint32_t first_byte;

    int16_t x, y; /* of its top left corner, from the pen at the top of the line */
    uint16_t width, height;
    int16_t advance;
    uint16_t kerning_row, kerning_column; /* as the first of a pair, and as the second */
    uint16_t frame; /* of the typeface's sheet, plus 1; or 0 if it has no colours of its own */
} PackGlyph;

typedef struct {
    int32_t line_height;
    int32_t sheet; /* the index of the asset that has the glyphs in colour, or PACK_NONE */
    uint32_t kerning_columns;
    PackList glyphs;  /* PackGlyph: the box for missing characters, then the rest by rising code */
    PackList bits;    /* uint8_t */
    PackList kerning; /* int8_t, row by row: what a pair adds to the first glyph's advance */
    uint16_t latin[PACK_LATIN_CODES]; /* each code's glyph, which spares a search */
} PackTypeface;

static inline uint32_t pack_glyph_bytes(const PackGlyph *glyph)
{
    return (glyph->width + PACK_STRIP_WIDTH - 1U) / PACK_STRIP_WIDTH * glyph->height;
}
