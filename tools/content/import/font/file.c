/* Font files, through FreeType. Glyphs are hinted and drawn in one colour, without smoothing. */
#include "tools/content/import/font/font.h"

#include "tools/content/import/font/charset.h"
#include <string.h>
#include FT_BITMAP_H

enum { DEFAULT_SIZE = 12, SUBPIXELS = 64 };

typedef struct {
    FT_Library library;
    FT_Face face;
} OpenFont;

static void close_font(OpenFont *font)
{
    FT_Done_FreeType(font->library);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenFont, close_font)

static bool open_font(OpenFont *font, GBytes *bytes, int face)
{
    return FT_Init_FreeType(&font->library) == 0 &&
           FT_New_Memory_Face(font->library, g_bytes_get_data(bytes, NULL),
                              (FT_Long)g_bytes_get_size(bytes), face, &font->face) == 0;
}

/* A damaged font is still known by its first bytes, so that the fault can say so. */
bool font_file_is_known(GBytes *bytes)
{
    enum { MARK_SIZE = 4 };
    static const char *const marks[] = {"\0\1\0\0", "OTTO", "ttcf", "wOFF",
                                        "wOF2",     "STAR", "\1fcp"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks) && g_bytes_get_size(bytes) >= MARK_SIZE; i++)
        if (memcmp(g_bytes_get_data(bytes, NULL), marks[i], MARK_SIZE) == 0)
            return true;
    g_auto(OpenFont) font = {0};
    return open_font(&font, bytes, 0);
}

static int rounded(FT_Pos subpixels)
{
    return (int)(CLAMP(subpixels + SUBPIXELS / 2, INT32_MIN, INT32_MAX) >> 6);
}

/* A bitmap font's size is its height or its nominal size, which may differ. */
static bool choose_bitmap_size(Job *job, const char *place, FT_Face face, int size)
{
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (int i = 0; i < face->num_fixed_sizes; i++) {
        const FT_Bitmap_Size *offered = &face->available_sizes[i];
        if ((size == 0 || size == offered->height || size == rounded(offered->y_ppem)) &&
            FT_Select_Size(face, i) == 0)
            return true;
        g_string_append_printf(sizes, "%s%d", i > 0 ? " or " : "", offered->height);
    }
    return job_fail(job, place, "it is a bitmap font of %s pixels, and cannot be scaled to %d",
                    sizes->str, size);
}

static bool choose_size(Job *job, const char *place, FT_Face face, int size, FontGlyphs *font)
{
    if (!FT_IS_SCALABLE(face))
        choose_bitmap_size(job, place, face, size);
    else if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)(size > 0 ? size : DEFAULT_SIZE)) != 0)
        job_fail(job, place, "the font cannot be drawn at this size");
    if (!job_ok(job))
        return false;
    const FT_Size_Metrics *metrics = &face->size->metrics;
    font->ascent = rounded(metrics->ascender);
    font->line_height = rounded(MAX(metrics->height, metrics->ascender - metrics->descender));
    font->size = metrics->y_ppem > 0 ? metrics->y_ppem : font->line_height;
    if (font->line_height <= 0) /* some pixel fonts leave their metrics out */
        font->line_height = font->ascent = font->size;
    if (font->size < 1 ||
        MAX(font->size, MAX(font->line_height, ABS(font->ascent))) > PACK_MAX_GLYPH_SIDE)
        return job_fail(job, place, "its lines are not 1 to %d pixels tall", PACK_MAX_GLYPH_SIDE);
    return true;
}

/* The bitmap may have any depth. */
static bool add_bitmap(Job *job, const char *place, const OpenFont *open, MappedGlyph mapped,
                       FontGlyphs *font)
{
    const struct FT_GlyphSlotRec_ *slot = open->face->glyph;
    FT_Bitmap grey;
    FT_Bitmap_Init(&grey);
    const bool is_drawn = FT_Bitmap_Convert(open->library, &slot->bitmap, &grey, 1) == 0;
    for (size_t i = 0; is_drawn && i < (size_t)grey.width * grey.rows; i++)
        grey.buffer[i] = grey.buffer[i] >= grey.num_grays / 2;
    const Rect box = {slot->bitmap_left, font->ascent - slot->bitmap_top, (int)grey.width,
                      (int)grey.rows};
    if (is_drawn)
        font_add(job, place, font,
                 &(GlyphDrawing){mapped.code, mapped.number, box, rounded(slot->advance.x),
                                 .ink = grey.buffer});
    FT_Bitmap_Done(open->library, &grey);
    return is_drawn;
}

static void add_glyphs(Job *job, const char *place, const OpenFont *open, const GArray *listed,
                       FontGlyphs *font)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; listed && i < listed->len; i++)
        g_hash_table_add(wanted, GUINT_TO_POINTER(g_array_index(listed, gunichar, i)));
    const GArray *all = charset_list(job, place, open->face);
    guint damaged = 0;
    for (guint i = 0; i < all->len && job_ok(job); i++) {
        const MappedGlyph mapped = g_array_index(all, MappedGlyph, i);
        const bool is_ascii = mapped.code >= ' ' && mapped.code <= '~';
        if (mapped.code == '\t' ||
            (listed && !is_ascii && !g_hash_table_contains(wanted, GUINT_TO_POINTER(mapped.code))))
            continue;
        damaged +=
            FT_Load_Glyph(open->face, mapped.number, FT_LOAD_RENDER | FT_LOAD_TARGET_MONO) != 0 ||
            !add_bitmap(job, place, open, mapped, font);
    }
    if (damaged > 0)
        job_note(job, place, "%u of its glyphs cannot be drawn, and show as boxes", damaged);
}

FontGlyphs *font_file_read(Job *job, const char *place, GBytes *bytes, const FontSetting *setting)
{
    g_auto(OpenFont) open = {0};
    if (!open_font(&open, bytes, setting->face)) {
        if (setting->face > 0)
            job_fail(job, place, "it has no face %d; the first is 0", setting->face);
        job_fail(job, place, "the font is damaged or cut short");
        return NULL;
    }
    FontGlyphs *font = font_new(job);
    if (choose_size(job, place, open.face, setting->size, font))
        add_glyphs(job, place, &open, setting->listed, font);
    if (!job_ok(job) || !font_finish(job, place, font))
        return NULL;
    if (FT_IS_SFNT(open.face) && FT_IS_SCALABLE(open.face))
        font_kern(job, place, font, open.face);
    return job_ok(job) ? font : NULL;
}
