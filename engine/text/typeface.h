/* A typeface, opened for laying out and drawing. */
#pragma once

#include "engine/base/compiler.h"
#include "formats/pack_typeface.h"
#include <tileboot/text_box.h>

/* Characters that go side by side on one line. */
typedef struct {
    const char *text, *end;
    Point at; /* the pen, at the top of the line */
    uint8_t colour;
    bool is_shadow;
} TextRun;

struct Typeface {
    const PackGlyph *glyphs;
    uint32_t glyph_count;
    const uint16_t *latin;
    const int8_t *kerning;
    uint32_t kerning_columns;
    int line_height;

    /* A pointer, so that a game without font assets links none of their drawing. */
    void (*draw)(const Surface *target, const Typeface *typeface, const TextRun *run);
    const Font *font; /* if the typeface stands in for an 8x8 Font */
    const uint8_t *bits;
    const Sheet *sheet; /* or NULL */
};

/* `sheet` is the asset that the record names, opened; or NULL if it names none. */
const Typeface *typeface_open(const PackTypeface *record, const Sheet *sheet);

/* The glyph of a character. If the typeface lacks it, the first glyph, which is a box. */
static inline const PackGlyph *typeface_glyph(const Typeface *typeface, uint32_t code)
{
    const PackGlyph *glyphs = typeface->glyphs;
    if (USUALLY(code < PACK_LATIN_CODES))
        return glyphs + typeface->latin[code];
    const PackGlyph *found = glyphs;
    for (uint32_t count = typeface->glyph_count; count > 1; count -= count / 2)
        if (found[count / 2].code <= code)
            found += count / 2;
    return found->code == code ? found : glyphs;
}

/* The row of the kerning table that applies after `glyph`: index it by the next glyph's
 * `kerning_column`. Before a line's first glyph use `typeface->kerning` itself, whose first row is
 * zeros. */
static inline const int8_t *typeface_kerning_after(const Typeface *typeface, const PackGlyph *glyph)
{
    return typeface->kerning + (size_t)glyph->kerning_row * typeface->kerning_columns;
}
