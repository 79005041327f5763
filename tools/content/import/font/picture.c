/* A picture of glyphs: equal cells, row by row. */
#include "tools/content/import/font/font.h"

enum { CELLS_OF_ASCII = 128, CELLS_OF_LATIN_1 = 256 };

/* A space has a width of 0. */
static int advance_of(const FontSetting *setting, int width)
{
    const int own = width > 0 ? width : setting->cell.width / 3 + 1;
    return MAX((setting->is_fixed ? setting->cell.width : own) + setting->spacing, 1);
}

/* A whole character set starts at 0. Any other starts at the space, or at '!' if it has none. */
static gunichar first_code(const Image *image, Size cell, int count)
{
    const int columns = image->width / cell.width;
    const Rect space = {' ' % columns * cell.width, ' ' / columns * cell.height, cell.width,
                        cell.height};
    const bool is_whole_set = (count == CELLS_OF_ASCII || count == CELLS_OF_LATIN_1) &&
                              rect_is_empty(font_visible_part(image, space));
    if (is_whole_set)
        return 0;
    return rect_is_empty(font_visible_part(image, rect_at((Point){0, 0}, cell))) ? ' ' : '!';
}

/* A list of FontCut. Blank cells are left out, but there is a space if there is anything. */
static GArray *cut_cells(Job *job, const char *place, const Image *image,
                         const FontSetting *setting)
{
    const Size size = setting->cell;
    const GArray *listed = setting->listed;
    const int columns = image->width / size.width;
    const int count = columns * (image->height / size.height);
    const gunichar first = first_code(image, size, count);
    if (listed && listed->len > (guint)count)
        job_fail(job, place, "it has %d cells, and %u characters are listed", count, listed->len);
    GArray *cuts = job_array(job, sizeof(FontCut));
    g_autoptr(GHashTable) codes = g_hash_table_new(NULL, NULL);
    for (int i = 0;
         i < (listed ? (int)listed->len : count) && cuts->len <= PACK_MAX_GLYPHS && job_ok(job);
         i++) {
        const gunichar code = listed ? g_array_index(listed, gunichar, i) : first + (gunichar)i;
        const Rect cell =
            rect_at((Point){i % columns * size.width, i / columns * size.height}, size);
        const Rect part = font_visible_part(image, cell);
        const Point at = {setting->is_fixed ? part.x - cell.x : 0, part.y - cell.y};
        const FontCut cut = {code, image, part, at, advance_of(setting, part.width)};
        if (code != 0 && code != '\t' && !rect_is_empty(part) &&
            g_hash_table_add(codes, GUINT_TO_POINTER(code)))
            g_array_append_val(cuts, cut);
    }
    const FontCut space = {.code = ' ', .advance = advance_of(setting, 0)};
    if (cuts->len > 0 && !g_hash_table_contains(codes, GUINT_TO_POINTER(' ')))
        g_array_append_val(cuts, space);
    return cuts;
}

FontGlyphs *font_picture_read(Job *job, const char *place, Image *image, const FontSetting *setting)
{
    const Size cell = setting->cell;
    if (image->width % cell.width != 0 || image->height % cell.height != 0) {
        job_fail(job, place, "its %dx%d pixels do not divide into cells of %dx%d", image->width,
                 image->height, cell.width, cell.height);
        return NULL;
    }
    font_clear_background(image);
    FontGlyphs *font = font_new(job);
    font->size = font->line_height = cell.height;
    font->ascent = cell.height - cell.height / 8;
    font_add_cuts(job, place, font, cut_cells(job, place, image, setting), FONT_KEEPS_SOFT_EDGES);
    return job_ok(job) && font_finish(job, place, font) ? font : NULL;
}
