/* Font files, through FreeType. Glyphs are drawn in one colour, without smoothing. They are hinted,
 * unless it is a pixel font at a size that suits it. */
#include "tools/content/import/font/font.h"

#include "tools/content/import/font/grid.h"
#include "tools/content/job/text.h"
#include <math.h>
#include <string.h>
#include FT_BITMAP_H

enum { DEFAULT_SIZE = 12, SUBPIXELS = 64 };

typedef struct {
    FT_Library library;
    FT_Face face;
    FontGrid grid;
    int scale; /* pixels to a square of the grid; 0 if the glyphs are not drawn by it */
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

static bool is_bdf(GBytes *bytes)
{
    return text_starts_like(bytes, "\\s*STARTFONT\\s");
}

/* FreeType reads only plain bytes whose last line is ended, and passes over a line's zero bytes and
 * the glyphs that they have replaced. NULL on a fault. */
static GBytes *tidy_bdf(Job *job, const char *place, GBytes *bytes)
{
    g_autofree char *text = text_decode_whole(job, place, bytes);
    char *ended = text ? g_strconcat(g_strchug(text), "\n", NULL) : NULL;
    return ended ? g_bytes_new_take(ended, strlen(ended)) : NULL;
}

/* A damaged font is still known by its first bytes, so that the fault can say so. */
bool font_file_is_known(GBytes *bytes)
{
    enum { MARK_SIZE = 4 };
    static const char *const marks[] = {"\0\1\0\0", "OTTO", "ttcf", "wOFF", "wOF2", "\1fcp"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks) && g_bytes_get_size(bytes) >= MARK_SIZE; i++)
        if (memcmp(g_bytes_get_data(bytes, NULL), marks[i], MARK_SIZE) == 0)
            return true;
    g_auto(OpenFont) font = {0};
    return is_bdf(bytes) || open_font(&font, bytes, 0);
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

/* Whether an outline font also has its designer's bitmaps for that size. */
static bool has_bitmaps(FT_Face face, int size)
{
    for (int i = 0; i < face->num_fixed_sizes; i++)
        if (rounded(face->available_sizes[i].y_ppem) == size)
            return true;
    return false;
}

static void choose_outline_size(Job *job, const char *place, OpenFont *open, int size)
{
    const int own = (int)lround(open->grid.size);
    size = size > 0 ? size : own > 0 ? own : DEFAULT_SIZE;
    if (!has_bitmaps(open->face, size)) {
        open->scale = font_grid_scale(open->grid, size);
        if (own > 0 && open->scale == 0)
            job_note(
                job, place,
                "it is a pixel font of %d pixels, and comes out uneven at %d; give no size, or "
                "a multiple of %d",
                own, size, own);
    }
    const double exact = open->scale > 0 ? open->scale * open->grid.size : size;
    FT_Size_RequestRec request = {FT_SIZE_REQUEST_TYPE_NOMINAL,
                                  .height = lround(exact * SUBPIXELS)};
    if (FT_Request_Size(open->face, &request) != 0)
        job_fail(job, place, "the font cannot be drawn at this size");
}

static bool choose_size(Job *job, const char *place, OpenFont *open, int size, FontGlyphs *font)
{
    FT_Face face = open->face;
    if (FT_IS_SCALABLE(face))
        choose_outline_size(job, place, open, size);
    else
        choose_bitmap_size(job, place, face, size);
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

static bool draw_glyph(const OpenFont *open, uint32_t number)
{
    return open->scale > 0
               ? font_grid_draw(open->face, open->grid, open->scale, number)
               : FT_Load_Glyph(open->face, number, FT_LOAD_RENDER | FT_LOAD_TARGET_MONO) == 0;
}

static void add_glyphs(Job *job, const char *place, const OpenFont *open, const GArray *all,
                       const FontSetting *setting, FontGlyphs *font)
{
    guint damaged = 0;
    for (guint i = 0; i < all->len && job_ok(job); i++) {
        const MappedGlyph mapped = g_array_index(all, MappedGlyph, i);
        if (font_setting_wants(setting, mapped.code))
            damaged +=
                !draw_glyph(open, mapped.number) || !add_bitmap(job, place, open, mapped, font);
    }
    if (damaged > 0)
        job_note(job, place, "%u of its glyphs cannot be drawn, and show as boxes", damaged);
}

FontGlyphs *font_file_read(Job *job, const char *place, GBytes *bytes, const FontSetting *setting)
{
    g_autoptr(GBytes) tidy = is_bdf(bytes) ? tidy_bdf(job, place, bytes) : g_bytes_ref(bytes);
    g_auto(OpenFont) open = {0};
    if (!tidy || !open_font(&open, tidy, setting->face)) {
        if (setting->face > 0)
            job_fail(job, place, "it has no face %d; the first is 0", setting->face);
        job_fail(job, place, "the font is damaged or cut short");
        return NULL;
    }
    FontGlyphs *font = font_new(job);
    const GArray *all = charset_list(job, place, open.face);
    open.grid = font_grid_find(open.face, all);
    if (choose_size(job, place, &open, setting->size, font))
        add_glyphs(job, place, &open, all, setting, font);
    if (!job_ok(job) || !font_finish(job, place, font))
        return NULL;
    if (FT_IS_SFNT(open.face) && FT_IS_SCALABLE(open.face))
        font_kern(job, place, font, open.face,
                  open.scale > 0 ? open.scale * open.grid.size : font->size);
    return job_ok(job) ? font : NULL;
}
