/* Glyphs that are cut from pictures: a picture of glyphs, or a BMFont's pages. */
#include "tools/content/import/font/font.h"

#include "tools/content/import/rect_union.h"
#include <stdlib.h>

static bool is_ink(uint32_t pixel)
{
    return argb_alpha(pixel) > INT8_MAX;
}

static const uint32_t *row_of(const Image *image, Rect area, int y)
{
    return image->pixels + (ptrdiff_t)(area.y + y) * image->width + area.x;
}

void font_clear_background(Image *image)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    uint32_t commonest = 0;
    gsize most = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        if (!is_ink(image->pixels[i]))
            return;
        void *key = GUINT_TO_POINTER(image->pixels[i]);
        const gsize seen = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key)) + 1;
        g_hash_table_insert(counts, key, GSIZE_TO_POINTER(seen));
        if (seen > most)
            commonest = image->pixels[i];
        most = MAX(most, seen);
    }
    if (g_hash_table_size(counts) > 1)
        image_clear_colour(image, commonest);
}

Rect font_visible_part(const Image *image, Rect area)
{
    Rect part = {0};
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            if (row_of(image, area, y)[x] != 0)
                part = rect_union(part, (Rect){area.x + x, area.y + y, 1, 1});
    return part;
}

/* Whether `pixel` is the colour `most_opaque` with less alpha. Both are premultiplied. A program
 * may also fade the colour itself with the alpha. */
static bool is_faded(uint32_t pixel, uint32_t most_opaque)
{
    enum { ROUNDING = 3, COLOUR_BITS = 24 };
    const int alpha = (int)argb_alpha(pixel), full = MAX((int)argb_alpha(most_opaque), 1);
    bool once = true, twice = true;
    for (int shift = 0; shift < COLOUR_BITS; shift += CHAR_BIT) {
        const int level = pixel >> shift & UINT8_MAX;
        const int faded = (int)(most_opaque >> shift & UINT8_MAX) * alpha / full;
        once &= abs(level - faded) <= ROUNDING;
        twice &= abs(level - faded * alpha / full) <= ROUNDING;
    }
    return once || twice;
}

static uint32_t most_opaque_pixel(const FontCut *cuts, const FontCut *end)
{
    uint32_t most = 0;
    for (const FontCut *cut = cuts; cut < end; cut++)
        for (int y = 0; y < cut->area.height; y++)
            for (int x = 0; x < cut->area.width; x++)
                most = MAX(most, row_of(cut->image, cut->area, y)[x]);
    return most;
}

static bool has_several_colours(const FontCut *cuts, const FontCut *end, FontEdges edges)
{
    const uint32_t colour = most_opaque_pixel(cuts, end);
    for (const FontCut *cut = cuts; cut < end; cut++) {
        for (int y = 0; y < cut->area.height; y++) {
            for (int x = 0; x < cut->area.width; x++) {
                const uint32_t pixel = row_of(cut->image, cut->area, y)[x];
                if (pixel != 0 && pixel != colour &&
                    !(edges == FONT_CUTS_SOFT_EDGES && is_faded(pixel, colour)))
                    return true;
            }
        }
    }
    return false;
}

static void add_cut(Job *job, const char *place, FontGlyphs *font, FontCut cut, bool keeps_colours)
{
    const Rect part = font_visible_part(cut.image, cut.area);
    if (rect_is_empty(part)) {
        font_add(job, place, font, &(GlyphDrawing){.code = cut.code, .advance = cut.advance});
        return;
    }
    cut.at = point_add(cut.at, point_subtract(rect_corner(part), rect_corner(cut.area)));
    cut.area = part;
    g_autofree uint8_t *ink = g_malloc((size_t)part.width * (size_t)part.height);
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            ink[y * part.width + x] = is_ink(row_of(cut.image, part, y)[x]);
    const GlyphDrawing drawing = {.code = cut.code,
                                  .box = {cut.at.x, cut.at.y, part.width, part.height},
                                  .advance = cut.advance,
                                  .ink = ink,
                                  .keeps_edges = keeps_colours};
    FontGlyph *glyph = font_add(job, place, font, &drawing);
    if (glyph && keeps_colours)
        glyph->record.frame = (uint16_t)g_array_append_val(font->coloured, cut)->len;
}

void font_add_cuts(Job *job, const char *place, FontGlyphs *font, const GArray *list,
                   FontEdges edges)
{
    if (list->len == 0)
        return;
    const FontCut *cuts = (const FontCut *)(void *)list->data, *end = cuts + list->len;

    /* Many glyphs may be cut from the same pixels. */
    uint64_t pixels = 0;
    for (const FontCut *cut = cuts; cut < end; cut++)
        pixels += (uint64_t)cut->area.width * (uint64_t)cut->area.height;
    if (!job_spend(job, place, LIMIT_IMAGE_PIXELS, pixels))
        return;
    const bool keeps_colours = has_several_colours(cuts, end, edges);
    for (const FontCut *cut = cuts; cut < end && job_ok(job); cut++)
        add_cut(job, place, font, *cut, keeps_colours);
}
