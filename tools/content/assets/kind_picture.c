/* Pictures: images, Tiled's tilesets, Aseprite's sheets, and QBasic's pictures and palettes. */
#include "tools/content/assets/kind.h"

#include "tools/content/assets/report.h"
#include "tools/content/bake/sheet.h"
#include "tools/content/import/atlas/atlas.h"
#include "tools/content/import/image_file.h"
#include "tools/content/import/palette/palette_file.h"
#include "tools/content/pack/write.h"
#include <string.h>

#define ARGB_MAGENTA 0xFFFF00FFU

static bool recognises(const Source *source)
{
    Bsave bsave;
    return source_has_root(source, "tileset") || source_has_root(source, NODE_SPRITE_SHEET) ||
           palette_file_is_known(source->bytes) || qbasic_open(source->bytes, &bsave) ||
           image_is_known(source->bytes);
}

/* The file's own indices, with 0 where it is transparent, if they show it as it is in the given
 * palette. Otherwise NULL. */
static uint8_t *indices_to_keep(Job *job, const ImageFile *file, const Palette *given)
{
    if (!given || !file->indices)
        return NULL;
    const size_t count = (size_t)file->image.width * (size_t)file->image.height;
    uint8_t *indices = JOB_NEW(job, uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t alpha = argb_alpha(file->image.pixels[i]);
        const uint8_t index = file->indices[i];
        if (alpha == 0)
            continue;
        if (alpha < UINT8_MAX ||
            memcmp(&file->palette->colours[index], &given->colours[index], sizeof(Colour)) != 0)
            return NULL;
        indices[i] = index;
    }
    return indices;
}

static BakedPicture *bake_bare_image(const Source *source, ImageFile *file)
{
    Job *job = source->job;
    const PictureRules rules = source->rules;
    Image *image = &file->image;
    image_clear_colour(image, rules.colour_key);
    uint8_t *indices = indices_to_keep(job, file, rules.palette);
    if (indices) {
        const Rect all = image_rect(image);
        GArray *frames = g_array_append_val(job_array(job, sizeof all), all);
        return bake_indexed(job, &(IndexedPicture){{all.width, all.height}, indices, frames});
    }
    if (rules.as_sprite && image->pixels[0] == ARGB_MAGENTA)
        job_note(job, source->path,
                 "its corner is magenta, and is drawn; --colour-key ff00ff makes that transparent");
    return bake_image(job, source->path, image, rules.as_sprite);
}

static BakedPicture *bake_aseprite(const Source *source)
{
    Job *job = source->job;
    const bool wants_indices = source->rules.palette != NULL;
    AsepriteSheet sheet;
    if (source->document
            ? !atlas_read(source->document, source->bytes, wants_indices, &sheet)
            : !aseprite_read_file(job, source->path, source->bytes, wants_indices, &sheet))
        return NULL;
    GArray *frames = NULL;
    ImageFile *file = bake_aseprite_frames(job, source->path, &sheet, &frames);
    BakedPicture *picture = file ? bake_bare_image(source, file) : NULL;
    if (picture) {
        picture->frames = frames;
        picture->tag_count = sheet.tags->len;
    }
    return picture;
}

static BakedPicture *bake_source(const Source *source)
{
    Job *job = source->job;
    if (source_has_root(source, NODE_SPRITE_SHEET) || aseprite_is_file(source->bytes))
        return bake_aseprite(source);
    if (source->document) {
        Tileset *tileset = tileset_read(source->document);
        return tileset ? bake_tileset(job, tileset) : NULL;
    }
    if (palette_file_is_known(source->bytes)) {
        Palette palette;
        const bool is_read = palette_file_read(job, source->path, source->bytes, &palette);
        return is_read ? bake_swatch(job, &palette) : NULL;
    }
    Bsave bsave;
    if (qbasic_open(source->bytes, &bsave)) {
        IndexedPicture indexed;
        const bool is_read = qbasic_read_picture(job, source->path, &bsave, &indexed);
        return is_read ? bake_indexed(job, &indexed) : NULL;
    }
    ImageFile *file = image_decode(job, source->path, source->bytes, source->rules.palette != NULL);
    return file ? bake_bare_image(source, file) : NULL;
}

/* The setting is a frame's size, such as 16x24. */
static void cut_into_frames(const Source *source, BakedPicture *picture)
{
    g_auto(GStrv) sides = g_strsplit_set(source->setting, "xX", -1);
    guint64 width = 0, height = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, 1, PACK_MAX_IMAGE_SIDE, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, 1, PACK_MAX_IMAGE_SIDE, &height, NULL))
        job_fail(source->job, source->path,
                 "a picture takes one setting, the size of its frames, such as @16x24, not @%s",
                 source->setting);
    else if (source->document || picture->frames->len - picture->tag_count > 1)
        job_fail(source->job, source->path, "it has frames of its own; leave out @%s",
                 source->setting);
    else
        bake_grid_frames(source->job, source->path, picture, (Size){(int)width, (int)height});
}

static void load(const Source *source, Asset *asset)
{
    BakedPicture *picture = bake_source(source);
    if (picture && source->setting)
        cut_into_frames(source, picture);
    asset->baked = picture;
    asset->yields_name = picture && picture->palette; /* SHIP.PAL often lies beside SHIP.PUT */
}

static size_t pixel_count(const BakedPicture *picture)
{
    return (size_t)picture->size.width * (size_t)picture->size.height;
}

static void request_colours(const Asset *asset)
{
    const BakedPicture *picture = asset->baked;
    if (picture->palette)
        colours_offer(asset->colours, picture->palette);
    else if (picture->indices)
        colours_keep_indices(asset->colours, picture->indices, pixel_count(picture));
    else
        colours_count_picture(asset->colours, picture->art);
    if (picture->soft_alpha.count > 0)
        colours_count_translucent(asset->colours, picture->soft_alpha, true);
}

static void write_record(Writer *writer, const Asset *asset, PackList *record)
{
    write_picture(writer, asset->colours, asset->baked,
                  WRITER_LIST(writer, record, PackPicture, 1));
}

static void describe(const Asset *asset, GString *report)
{
    const BakedPicture *picture = asset->baked;
    g_string_append_printf(report, "%s of %dx%d pixels", picture->palette ? "palette" : "picture",
                           picture->size.width, picture->size.height);
    const guint frame_count = picture->frames->len - picture->tag_count;
    if (frame_count > 1)
        report_count(report, frame_count, "frame");
    if (picture->tag_count > 0)
        report_count(report, picture->tag_count, "tag");
    if (picture->indices)
        report_indices(report, picture->indices, pixel_count(picture));
    else
        report_fit(report, asset->colours, &picture->art, 1);
    if (picture->soft_alpha.count > 0) {
        g_string_append(report, ", soft alpha");
        report_error(report, colours_sprite_blend_error(asset->colours, picture->soft_alpha));
    }
}

const KindHandler kind_picture = {
    .files =
        (const char *const[]){"a Tiled tileset", "an Aseprite file", "a sprite sheet's JSON",
                              ("a " CODEC_FORMATS " image"), "a BSAVE file", "a palette", NULL},
    .takes_setting = true,
    .recognises = recognises,
    .load = load,
    .request_colours = request_colours,
    .write = write_record,
    .describe = describe,
};
