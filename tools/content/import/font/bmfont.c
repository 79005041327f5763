/* See bmfont.h. */
#include "tools/content/import/font/bmfont.h"

#include "engine/text/utf8.h"
#include "tools/content/import/font/charset.h"
#include "tools/content/import/image_file.h"
#include "tools/content/job/text.h"
#include <math.h>

enum { MOST_PAGES = 256, LARGEST = PACK_MAX_GLYPH_SIDE };

#define BINARY_MARK "BMF\3"

typedef struct {
    Job *job;
    const Node *root;
    uint32_t colour_key;
    const char *charset; /* of the ids from 128 to 255, as iconv names it; NULL for Unicode */
    const Node *page_nodes[MOST_PAGES];
    const Image *pages[MOST_PAGES]; /* those that have been read */
    int page_count;
} Reading;

bool bmfont_is_known(GBytes *bytes, const Node *document)
{
    if (document)
        return g_str_equal(document->name, "font") && node_child(document, "common");
    return bytes_have(bytes, 0, BINARY_MARK) ||
           text_starts_like(bytes, "\\s*(info|common)[ \\t]+\\w+[ \\t]*=");
}

/* Some programs write fractions of pixels. A `fallback` out of range makes the value required. */
static int pixels(const Node *node, const char *key, int fallback, int least, int most)
{
    return (int)lround(node_number(node, key, fallback, least, most));
}

/* Programs other than BMFont write unicode=0 with no charset, and mean Unicode. */
static const char *charset_of(const Node *info)
{
    static const char *const code_pages[][2] = {
        {"ANSI", "CP1252"},   {"EASTEUROPE", "CP1250"}, {"RUSSIAN", "CP1251"},
        {"GREEK", "CP1253"},  {"TURKISH", "CP1254"},    {"HEBREW", "CP1255"},
        {"ARABIC", "CP1256"}, {"BALTIC", "CP1257"},     {"VIETNAMESE", "CP1258"},
        {"THAI", "CP874"},    {"OEM", "CP437"},         {"MAC", "MACINTOSH"},
        {"SHIFTJIS", "CP932"}};
    for (size_t i = 0; i < G_N_ELEMENTS(code_pages); i++)
        if (g_ascii_strcasecmp(node_string(info, "charset", ""), code_pages[i][0]) == 0)
            return node_bool(info, "unicode", false) ? NULL : code_pages[i][1];
    return NULL;
}

/* 0 for no character, such as BMFont's id of -1 for its own box. */
static uint32_t code_of(const Reading *reading, const Node *node, const char *key)
{
    const double id = node_number(node, key, -2, -1, UINT32_MAX);
    if (id < 0 || id > UNICODE_LAST_CODE)
        return 0;
    const bool is_legacy = reading->charset && id > INT8_MAX && id <= UINT8_MAX;
    return is_legacy ? charset_convert(reading->charset, (uint32_t)id) : (uint32_t)id;
}

static void list_pages(Reading *reading)
{
    NODE_FOR_EACH (node, node_child(reading->root, "pages"), "page") {
        reading->page_nodes[node_int(node, "id", 0, 0, MOST_PAGES - 1)] = node;
        reading->page_count++;
    }
}

/* A font and its only page are often renamed together, which leaves the old name in the font. */
static const char *page_path(const Reading *reading, const Node *node)
{
    const char *name = node_string(node, "file", "");
    const bool may_be_renamed = reading->page_count == 1 && !node_find_file(node, name);
    const char *namesake = may_be_renamed ? node_find_namesake(node, name) : NULL;
    if (namesake)
        NODE_NOTE(node, "there is no \"%s\", so %s is taken", name, namesake);
    return namesake ? namesake : node_path(node, "file");
}

/* BMFont's 8-bit pages are grey, and a pixel's level says how much of it the glyph covers.
 * Other programs may draw black on white. */
static void turn_greys_to_alpha(Image *page)
{
    enum { EACH_CHANNEL = 0x01010101 };
    const size_t count = (size_t)page->width * (size_t)page->height;
    size_t light = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t level = page->pixels[i] & UINT8_MAX;
        if (page->pixels[i] != (level * EACH_CHANNEL | ARGB_OPAQUE))
            return;
        light += level == UINT8_MAX;
    }
    const uint32_t inversion = light > count / 2 && light < count ? UINT8_MAX : 0;
    for (size_t i = 0; i < count; i++)
        page->pixels[i] = ((page->pixels[i] & UINT8_MAX) ^ inversion) * EACH_CHANNEL;
}

/* NULL on a fault. */
static const Image *page_of(Reading *reading, const Node *glyph)
{
    Job *job = reading->job;
    const int id = node_int(glyph, "page", 0, 0, MOST_PAGES - 1);
    const Node *node = reading->page_nodes[id];
    if (!node)
        NODE_FAIL(glyph, "it is on page %d, and the font names no picture for that", id);
    if (!node || reading->pages[id])
        return reading->pages[id];
    const char *path = page_path(reading, node), *place = node_place(node);
    if (!path)
        job_fail(job, place, "it names no file");
    ImageFile *file = path ? image_load(job, place, path, false) : NULL;
    if (!file)
        return NULL;
    image_clear_colour(&file->image, reading->colour_key);
    turn_greys_to_alpha(&file->image);
    font_clear_background(&file->image);
    return reading->pages[id] = &file->image;
}

static FontCut read_cut(Reading *reading, const Node *node, uint32_t code)
{
    FontCut cut = {.code = code};
    cut.area.x = pixels(node, "x", -1, 0, PACK_MAX_IMAGE_SIDE);
    cut.area.y = pixels(node, "y", -1, 0, PACK_MAX_IMAGE_SIDE);
    cut.area.width = pixels(node, "width", -1, 0, LARGEST);
    cut.area.height = pixels(node, "height", -1, 0, LARGEST);
    cut.at.x = pixels(node, "xoffset", 0, -LARGEST, LARGEST);
    cut.at.y = pixels(node, "yoffset", 0, -LARGEST, LARGEST);
    cut.advance = pixels(node, "xadvance", INT_MIN, -LARGEST, LARGEST);
    if (rect_is_empty(cut.area) || !job_ok(reading->job) || !(cut.image = page_of(reading, node)))
        return (FontCut){.code = code, .advance = cut.advance};
    const Rect within = rect_intersect(cut.area, image_rect(cut.image));
    if (rect_is_empty(within))
        NODE_FAIL(node, "it lies outside its page, which is %dx%d", cut.image->width,
                  cut.image->height);
    else if (within.width != cut.area.width || within.height != cut.area.height)
        NODE_NOTE(node, "it is cut off at the edge of its page");
    cut.area = within;
    return cut;
}

/* Hiero's counts are off by one, and people delete lines, so a short list is not refused. */
static void note_if_short(const Node *list, const char *item)
{
    int count = 0;
    NODE_FOR_EACH (node, list, item)
        count++;
    const int claimed = node_int(list, "count", 0, -1, INT_MAX);
    if (count + 1 < claimed)
        NODE_NOTE(list, "it has %d of the %d %s that it counts; is the file cut short?", count,
                  claimed, list->name);
}

/* A list of FontCut. Of two glyphs for one character, the later is taken. */
static GArray *read_cuts(Reading *reading, const FontSetting *setting)
{
    GArray *cuts = job_array(reading->job, sizeof(FontCut));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    const Node *list = node_child(reading->root, "chars");
    NODE_FOR_EACH (node, list, "char") {
        const uint32_t code = code_of(reading, node, "id");
        if (!font_setting_wants(setting, code))
            continue;
        const FontCut cut = read_cut(reading, node, code);
        void *place;
        if (g_hash_table_lookup_extended(places, GUINT_TO_POINTER(code), NULL, &place))
            g_array_index(cuts, FontCut, GPOINTER_TO_UINT(place)) = cut;
        else
            g_hash_table_insert(places, GUINT_TO_POINTER(code),
                                GUINT_TO_POINTER(g_array_append_val(cuts, cut)->len - 1));
    }
    note_if_short(list, "char");
    return cuts;
}

/* A list of KernedPair. */
static GArray *read_kerning(const Reading *reading)
{
    GArray *pairs = job_array(reading->job, sizeof(KernedPair));
    const Node *list = node_child(reading->root, "kernings");
    NODE_FOR_EACH (node, list, "kerning") {
        KernedPair pair;
        pair.first = code_of(reading, node, "first");
        pair.second = code_of(reading, node, "second");
        pair.pixels = (int8_t)pixels(node, "amount", INT_MIN, INT8_MIN, INT8_MAX);
        g_array_append_val(pairs, pair);
    }
    note_if_short(list, "kerning");
    return pairs;
}

static void read_header(const Node *root, const FontSetting *setting, FontGlyphs *font)
{
    const Node *common = node_child(root, "common");
    if (!common) {
        NODE_FAIL(root, "it is a BMFont that is cut short: it has no \"common\" line");
        return;
    }
    if (node_bool(common, "packed", false))
        NODE_FAIL(common, "its glyphs are packed into separate colour channels: export it again "
                          "without \"Pack chars in multiple channels\"");
    if (node_child(root, "distanceField"))
        NODE_FAIL(root, "it is a distance field, which only a shader can draw: give the TTF or OTF "
                        "file that it was made from");
    font->line_height = pixels(common, "lineHeight", 0, 1, LARGEST);
    font->ascent = pixels(common, "base", font->line_height, -LARGEST, LARGEST);

    /* BMFont makes the size negative if it is the letters' height, and not the line's. */
    const int size = ABS(pixels(node_child(root, "info"), "size", 0, -LARGEST, LARGEST));
    font->size = size > 0 ? size : font->line_height;
    if (setting->face > 0)
        NODE_FAIL(root, "it has no face %d; the first is 0", setting->face);
    if (setting->size > 0 && setting->size != font->size && setting->size != font->line_height)
        NODE_FAIL(root, "it is a bitmap font of %d pixels, and cannot be scaled to %d", font->size,
                  setting->size);
}

FontGlyphs *bmfont_read(Job *job, const char *path, GBytes *bytes, const Node *document,
                        const FontSetting *setting, uint32_t colour_key)
{
    if (bytes_have(bytes, 0, BINARY_MARK))
        job_fail(job, path, "it is a BMFont in binary: export it again as text or XML");
    const Node *root = document      ? document
                       : job_ok(job) ? bmfont_parse_text(job, path, bytes)
                                     : NULL;
    if (!root)
        return NULL;
    FontGlyphs *font = font_new(job);
    read_header(root, setting, font);
    Reading reading = {job, root, colour_key, .charset = charset_of(node_child(root, "info"))};
    list_pages(&reading);
    font_add_cuts(job, path, font, read_cuts(&reading, setting), FONT_CUTS_SOFT_EDGES);
    const GArray *pairs = read_kerning(&reading);
    if (job_ok(job) && font_finish(job, path, font))
        font_kern_pairs(job, path, font, pairs);
    return job_ok(job) ? font : NULL;
}
