/* A picture of glyphs: equal cells, row by row. */
#include "tools/content/import/font/font.h"

#include "tools/content/import/rect_union.h"

enum { CELLS_OF_ASCII = 128, CELLS_OF_LATIN_1 = 256 };

typedef struct {
    Job *job;
    const char *place;
    const Image *image;
    const FontSetting *setting;
    FontGlyphs *font;
    GHashTable *codes; /* that have a glyph */
} Reading;

static bool is_ink(uint32_t pixel)
{
    return argb_alpha(pixel) > INT8_MAX;
}

/* In a picture without transparency, the commonest colour is the background. */
static void clear_background(Image *image, size_t count)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    uint32_t commonest = 0;
    gsize most = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_ink(image->pixels[i]))
            return;
        void *key = GUINT_TO_POINTER(image->pixels[i]);
        const gsize seen = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key)) + 1;
        g_hash_table_insert(counts, key, GSIZE_TO_POINTER(seen));
        if (seen > most)
            commonest = image->pixels[i];
        most = MAX(most, seen);
    }
    image_clear_colour(image, commonest);
}

static bool has_several_colours(const Image *image, size_t count)
{
    uint32_t first = 0;
    for (size_t i = 0; i < count; i++) {
        first = first != 0 ? first : image->pixels[i];
        if (image->pixels[i] != 0 && image->pixels[i] != first)
            return true;
    }
    return false;
}

static Rect visible_part(const Image *image, Rect cell)
{
    Rect part = {0};
    for (int y = cell.y; y < cell.y + cell.height; y++)
        for (int x = cell.x; x < cell.x + cell.width; x++)
            if (image->pixels[y * image->width + x] != 0)
                part = rect_union(part, (Rect){x, y, 1, 1});
    return part;
}

/* A space has a width of 0. */
static int advance_of(const FontSetting *setting, int width)
{
    const int own = width > 0 ? width : setting->cell.width / 3 + 1;
    return MAX((setting->is_fixed ? setting->cell.width : own) + setting->spacing, 1);
}

static void add_cell(const Reading *reading, Rect cell, gunichar code)
{
    const Image *image = reading->image;
    const Rect part = visible_part(image, cell);
    if (code == 0 || code == '\t' || rect_is_empty(part) ||
        !g_hash_table_add(reading->codes, GUINT_TO_POINTER(code)))
        return;
    g_autofree uint8_t *ink = g_malloc((size_t)part.width * (size_t)part.height);
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            ink[y * part.width + x] =
                is_ink(image->pixels[(part.y + y) * image->width + part.x + x]);
    const Point at = {reading->setting->is_fixed ? part.x - cell.x : 0, part.y - cell.y};
    const GlyphDrawing drawing = {.code = code,
                                  .box = {at.x, at.y, part.width, part.height},
                                  .advance = advance_of(reading->setting, part.width),
                                  .ink = ink,
                                  .keeps_edges = true};
    FontGlyph *glyph = font_add(reading->job, reading->place, reading->font, &drawing);
    if (glyph && reading->font->colours)
        glyph->record.frame = (uint16_t)g_array_append_val(reading->font->frames, part)->len;
}

/* A whole character set starts at 0. Any other starts at the space, or at '!' if it has none. */
static gunichar first_code(const Image *image, Size cell, int count)
{
    const int columns = image->width / cell.width;
    const Rect space = {' ' % columns * cell.width, ' ' / columns * cell.height, cell.width,
                        cell.height};
    const bool is_whole_set = (count == CELLS_OF_ASCII || count == CELLS_OF_LATIN_1) &&
                              rect_is_empty(visible_part(image, space));
    if (is_whole_set)
        return 0;
    return rect_is_empty(visible_part(image, rect_at((Point){0, 0}, cell))) ? ' ' : '!';
}

static void add_cells(const Reading *reading)
{
    const Size cell = reading->setting->cell;
    const GArray *listed = reading->setting->listed;
    const int columns = reading->image->width / cell.width;
    const int count = columns * (reading->image->height / cell.height);
    const gunichar first = first_code(reading->image, cell, count);
    if (listed && listed->len > (guint)count)
        job_fail(reading->job, reading->place, "it has %d cells, and %u characters are listed",
                 count, listed->len);
    for (int i = 0; i < (listed ? (int)listed->len : count) && job_ok(reading->job); i++)
        add_cell(reading,
                 rect_at((Point){i % columns * cell.width, i / columns * cell.height}, cell),
                 listed ? g_array_index(listed, gunichar, i) : first + (gunichar)i);
    if (reading->font->glyphs->len > 0 &&
        !g_hash_table_contains(reading->codes, GUINT_TO_POINTER(' ')))
        font_add(reading->job, reading->place, reading->font,
                 &(GlyphDrawing){.code = ' ', .advance = advance_of(reading->setting, 0)});
}

FontGlyphs *font_picture_read(Job *job, const char *place, Image *image, const FontSetting *setting)
{
    const Size cell = setting->cell;
    if (image->width % cell.width != 0 || image->height % cell.height != 0) {
        job_fail(job, place, "its %dx%d pixels do not divide into cells of %dx%d", image->width,
                 image->height, cell.width, cell.height);
        return NULL;
    }
    const size_t count = (size_t)image->width * (size_t)image->height;
    clear_background(image, count);
    FontGlyphs *font = font_new(job);
    font->size = font->line_height = cell.height;
    font->ascent = cell.height - cell.height / 8;
    font->colours = has_several_colours(image, count) ? image : NULL;
    font->frames = job_array(job, sizeof(Rect));
    add_cells(&(Reading){job, place, image, setting, font, job_table(job, NULL, NULL)});
    return job_ok(job) && font_finish(job, place, font) ? font : NULL;
}
