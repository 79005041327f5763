/* Typefaces: font files, BMFonts, and pictures of glyphs. */
#include "tools/content/assets/kind.h"

#include "tools/content/assets/report.h"
#include "tools/content/bake/baked.h"
#include "tools/content/import/font/bmfont.h"
#include "tools/content/import/image_file.h"
#include <string.h>

enum { KB = 1024, LARGE_BYTES = 128 * KB, MOST_NAMED = 12 };

typedef struct {
    const FontGlyphs *font;
    const BakedPicture *colours; /* or NULL */
    int32_t sheet;               /* the index of their asset */
} TypefaceAsset;

static bool recognises(const Source *source)
{
    return bmfont_is_known(source->bytes, source->document) || font_file_is_known(source->bytes);
}

static const FontGlyphs *read_picture(const Source *source, const FontSetting *setting)
{
    ImageFile *file = image_decode(source->job, source->path, source->bytes, false);
    if (!file)
        return NULL;
    image_clear_colour(&file->image, source->rules.colour_key);
    return font_picture_read(source->job, source->path, &file->image, setting);
}

static const FontGlyphs *read_font(const Source *source, const FontSetting *setting)
{
    if (font_setting_is_for_picture(source->setting))
        return read_picture(source, setting);
    if (bmfont_is_known(source->bytes, source->document))
        return bmfont_read(source->job, source->path, source->bytes, source->document, setting,
                           source->rules.colour_key);
    return font_file_read(source->job, source->path, source->bytes, setting);
}

static size_t bytes_of(const FontGlyphs *font)
{
    return sizeof(PackTypeface) + font->glyphs->len * sizeof(PackGlyph) + font->bits->len +
           (size_t)font->kerning_rows * font->kerning_columns;
}

static void note_missing(const Source *source, const FontGlyphs *font, const FontSetting *setting)
{
    g_autoptr(GString) named = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; setting->listed && i < setting->listed->len; i++) {
        const gunichar code = g_array_index(setting->listed, gunichar, i);
        if (g_hash_table_remove(setting->needed, GUINT_TO_POINTER(code)) &&
            !font_find(font, code) && count++ < MOST_NAMED)
            g_string_append_unichar(g_string_append_c(named, ' '), code);
    }
    if (count > 0)
        job_note(source->job, source->path,
                 "it lacks %u of the text's characters, which will show as boxes:%s%s", count,
                 named->str, count > MOST_NAMED ? " ..." : "");
}

/* Gathers the glyphs into one picture, with a frame for each. */
static const BakedPicture *bake_colours(const Source *source, const FontGlyphs *font)
{
    const FontCut *cuts = (const FontCut *)(void *)font->coloured->data;
    GArray *frames = job_array(source->job, sizeof(BakedFrame));
    g_array_set_size(frames, font->coloured->len);
    for (guint i = 0; i < frames->len; i++)
        g_array_index(frames, BakedFrame, i) = (BakedFrame){.area = cuts[i].area, .name = ""};
    const Size size = bake_shelve(frames);
    const Image *image = image_new(source->job, source->path, size.width, size.height);
    for (guint i = 0; image && i < frames->len; i++) {
        const Rect from = cuts[i].area, to = g_array_index(frames, BakedFrame, i).area;
        for (int y = 0; y < to.height; y++)
            memcpy(&image->pixels[(ptrdiff_t)(to.y + y) * image->width + to.x],
                   &cuts[i].image->pixels[(ptrdiff_t)(from.y + y) * cuts[i].image->width + from.x],
                   (size_t)to.width * sizeof *image->pixels);
    }
    BakedPicture *picture = image ? bake_image(source->job, source->path, image, true) : NULL;
    if (picture)
        picture->frames = frames;
    return picture;
}

static void load(const Source *source, Asset *asset)
{
    Job *job = source->job;
    FontSetting setting;
    if (!font_setting_read(job, source->path, source->setting, &setting))
        return;
    const FontGlyphs *font = read_font(source, &setting);
    if (!font)
        return;
    note_missing(source, font, &setting);
    if (!setting.listed && !font_setting_is_for_picture(source->setting) &&
        bytes_of(font) > LARGE_BYTES)
        job_note(job, source->path,
                 "all its characters are packed, in %zu KB; to keep only ASCII and those of a "
                 "text, write @%d,text=FILE after its name",
                 (bytes_of(font) + KB - 1) / KB, font->size);
    TypefaceAsset *baked = JOB_NEW(job, TypefaceAsset, 1);
    *baked = (TypefaceAsset){font, font->coloured->len > 0 ? bake_colours(source, font) : NULL,
                             PACK_NONE};
    asset->baked = baked;
    if (g_str_has_suffix(asset->name, ".pcf")) /* from NAME.pcf.gz */
        asset->name =
            job_printf(job, "%.*s", (int)(strrchr(asset->name, '.') - asset->name), asset->name);
}

static void add_sheet(Assets *assets, const Asset *asset)
{
    TypefaceAsset *baked = (TypefaceAsset *)asset->baked;
    if (!baked->colours)
        return;
    baked->sheet = (int32_t)assets->list->len;
    assets_add(assets, (Asset){.kind = ASSET_PICTURE,
                               .name = asset->name,
                               .path = asset->path,
                               .baked = baked->colours,
                               .is_private = true,
                               .has_glyphs = true});
}

static void write_record(Writer *writer, const Asset *asset, PackList *list)
{
    const TypefaceAsset *baked = asset->baked;
    const FontGlyphs *font = baked->font;
    PackTypeface *record = WRITER_LIST(writer, list, PackTypeface, 1);
    record->line_height = font->line_height;
    record->sheet = baked->sheet;
    record->kerning_columns = font->kerning_columns;
    PackGlyph *glyphs = WRITER_LIST(writer, &record->glyphs, PackGlyph, font->glyphs->len);
    for (guint i = 0; i < font->glyphs->len; i++) {
        glyphs[i] = font_glyph(font, i)->record;
        if (glyphs[i].code < PACK_LATIN_CODES)
            record->latin[glyphs[i].code] = (uint16_t)i;
    }
    writer_copy(writer, &record->bits, font->bits->data, font->bits->len, 1);
    writer_copy(writer, &record->kerning, font->kerning,
                (size_t)font->kerning_rows * font->kerning_columns, 1);
}

static void describe(const Asset *asset, GString *report)
{
    const FontGlyphs *font = ((const TypefaceAsset *)asset->baked)->font;
    size_t visible = 0;
    for (guint i = 1; i < font->glyphs->len; i++)
        visible += font_glyph(font, i)->record.width > 0;
    g_string_append_printf(report, "font of %d pixels, lines of %d", font->size, font->line_height);
    report_count(report, visible, "character");
    if (font->kerned_pairs > 0)
        report_count(report, font->kerned_pairs, "kerned pair");
    g_string_append_printf(report, ", %zu KB", (bytes_of(font) + KB - 1) / KB);
}

const KindHandler kind_typeface = {
    .files = (const char *const[]){"a TTF, OTF, BDF, PCF or BMFont font", NULL},
    .takes_setting = true,
    .recognises = recognises,
    .load = load,
    .add_dependencies = add_sheet,
    .write = write_record,
    .describe = describe,
};
