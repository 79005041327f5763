/* The list of a font's glyphs, whatever file they came from. */
#include "tools/content/import/font/font.h"

#include "tools/content/import/rect_union.h"

#include <stdlib.h>

enum { LEAST_BOX_SIDE = 3, NO_BREAK_SPACE = 0xA0 };

FontGlyphs *font_new(Job *job)
{
    FontGlyphs *font = JOB_NEW(job, FontGlyphs, 1);
    font->glyphs = job_array(job, sizeof(FontGlyph));
    font->bits = job_array(job, 1);
    font->coloured = job_array(job, sizeof(FontCut));
    font->kerning_rows = font->kerning_columns = 1;
    font->kerning = JOB_NEW(job, int8_t, 1);
    return font;
}

static Rect ink_bounds(const GlyphDrawing *drawing)
{
    if (drawing->keeps_edges)
        return (Rect){0, 0, drawing->box.width, drawing->box.height};
    Rect bounds = {0};
    for (int y = 0; y < drawing->box.height; y++)
        for (int x = 0; x < drawing->box.width; x++)
            if (drawing->ink[y * drawing->box.width + x])
                bounds = rect_union(bounds, (Rect){x, y, 1, 1});
    return bounds;
}

static void append_bits(FontGlyphs *font, const GlyphDrawing *drawing, Rect part, guint count)
{
    const guint first = font->bits->len;
    g_array_set_size(font->bits, first + count);
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            if (drawing->ink[(part.y + y) * drawing->box.width + part.x + x])
                g_array_index(font->bits, uint8_t,
                              first + (guint)(x / PACK_STRIP_WIDTH * part.height + y)) |=
                    PACK_LEFTMOST_BIT >> x % PACK_STRIP_WIDTH;
}

FontGlyph *font_add(Job *job, const char *place, FontGlyphs *font, const GlyphDrawing *drawing)
{
    const Rect part = ink_bounds(drawing);
    const Point at = point_add(rect_corner(drawing->box), rect_corner(part));
    const int reach = MAX(MAX(abs(at.x), abs(at.y)), abs(drawing->advance));
    if (MAX(reach, MAX(part.width, part.height)) > PACK_MAX_GLYPH_SIDE)
        job_fail(job, place, "its glyph for U+%04X is over %d pixels at this size", drawing->code,
                 PACK_MAX_GLYPH_SIDE);
    if (!job_spend(job, place, LIMIT_BAKED_PIXELS,
                   (uint64_t)drawing->box.width * (uint64_t)drawing->box.height))
        return NULL;
    const FontGlyph glyph = {{.code = drawing->code,
                              .first_byte = font->bits->len,
                              .x = (int16_t)at.x,
                              .y = (int16_t)at.y,
                              .width = (uint16_t)part.width,
                              .height = (uint16_t)part.height,
                              .advance = (int16_t)drawing->advance},
                             drawing->number};
    append_bits(font, drawing, part, pack_glyph_bytes(&glyph.record));
    return font_glyph(font, g_array_append_val(font->glyphs, glyph)->len - 1);
}

static int compare_codes(const void *first, const void *second)
{
    const FontGlyph *a = first, *b = second;
    return (a->record.code > b->record.code) - (a->record.code < b->record.code);
}

const FontGlyph *font_find(const FontGlyphs *font, uint32_t code)
{
    return bsearch(&(FontGlyph){.record.code = code}, font->glyphs->data, font->glyphs->len,
                   sizeof(FontGlyph), compare_codes);
}

static void add_blank_if_missing(FontGlyphs *font, uint32_t code, int advance)
{
    const FontGlyph blank = {.record = {.code = code, .advance = (int16_t)advance}};
    if (!font_find(font, code))
        g_array_sort(g_array_append_val(font->glyphs, blank), compare_codes);
}

/* A hollow rectangle, about as large as a capital. Its code of 0 puts it first. */
static void add_box(Job *job, const char *place, FontGlyphs *font)
{
    const int width = MAX(font->size / 2, LEAST_BOX_SIDE);
    const int height = MAX(MIN(font->ascent, font->size * 3 / 4), LEAST_BOX_SIDE);
    uint8_t *ink = JOB_NEW(job, uint8_t, (size_t)width * (size_t)height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            ink[y * width + x] = x == 0 || y == 0 || x == width - 1 || y == height - 1;
    const Rect box = {1, MAX(font->ascent - height, 0), width, height};
    font_add(job, place, font, &(GlyphDrawing){.box = box, .advance = width + 2, .ink = ink});
}

bool font_finish(Job *job, const char *place, FontGlyphs *font)
{
    if (font->glyphs->len == 0)
        return job_fail(job, place, "it has no glyph for any of the characters that are wanted");
    add_box(job, place, font);
    g_array_sort(font->glyphs, compare_codes);
    add_blank_if_missing(font, ' ', MAX(font->size / 3, 1));
    const int space = font_find(font, ' ')->record.advance;
    add_blank_if_missing(font, '\t', space);
    add_blank_if_missing(font, NO_BREAK_SPACE, space);
    if (font->glyphs->len > PACK_MAX_GLYPHS)
        job_fail(job, place, "a font has up to %d characters; choose some with text= or range=",
                 PACK_MAX_GLYPHS);
    return job_ok(job);
}
