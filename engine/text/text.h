/* engine/text draws UTF-8 text: strings in an 8x8 Font (text.c), grids of such characters (grid.c),
 * and boxes of wrapped lines (box.c, wrap.c) in a Font or a typeface from the pack (typeface.c). */
#pragma once

#include "engine/draw/blitter/words.h"
#include <tileboot/text.h>

ALWAYS_INLINE bool glyph_is_blank(const Glyph *glyph)
{
    return (word_read(glyph->rows) | word_read(glyph->rows + WORD_SIZE)) == 0;
}

/* Draws the characters from `text` up to `end` side by side. */
void text_draw_line(const Surface *target, const Font *font, Point at, uint8_t colour,
                    const char *text, const char *end);
