/* An .aseprite file as an image, or as a sheet with a page for each distinct frame. See
 * aseprite.h. */
#include "tools/content/import/aseprite/ase_file.h"

#include <string.h>
#include <zlib.h>

static size_t pixel_count(const Image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static const Palette *dac_palette(const AseFile *file)
{
    Palette *palette = JOB_NEW(file->job, Palette, 1);
    for (int i = 0; i < PALETTE_SIZE; i++) {
        const uint32_t rgb = file->frames[0].palette->colours[i];
        palette->colours[i] =
            (Colour){(uint8_t)(rgb >> 16) >> 2, (uint8_t)(rgb >> 8) >> 2, (uint8_t)rgb >> 2};
    }
    return palette;
}

/* Draws the frame again, with each colour changed to its own index. NULL if those indices do not
 * give `image`, as when layers are blended. */
static const uint8_t *indices_of(const AseFile *file, int frame, const Image *image)
{
    const AsePalette *shared = file->frames[0].palette;
    AsePalette numbers;
    for (uint32_t i = 0; i < PALETTE_SIZE; i++)
        numbers.colours[i] = argb_alpha(shared->colours[i]) > 0 ? ARGB_OPAQUE | i : 0;
    g_autofree uint32_t *drawn = g_new(uint32_t, pixel_count(image));
    ase_draw_frame(file, frame, &numbers, &(Image){image->width, image->height, drawn});
    uint8_t *indices = JOB_NEW(file->job, uint8_t, pixel_count(image));
    for (size_t i = 0; i < pixel_count(image); i++) {
        indices[i] = (uint8_t)drawn[i];
        if (image->pixels[i] != 0 && image->pixels[i] != shared->colours[indices[i]])
            return NULL;
    }
    return indices;
}

static guint hash_of_page(const void *key)
{
    const Image *image = &((const ImageFile *)key)->image;
    return (guint)crc32_z(0, (const Bytef *)image->pixels, pixel_count(image) * sizeof(uint32_t));
}

static gboolean are_equal_pages(const void *first, const void *second)
{
    const ImageFile *a = first, *b = second;
    const size_t count = pixel_count(&a->image);
    return memcmp(a->image.pixels, b->image.pixels, count * sizeof(uint32_t)) == 0 &&
           (a->indices && b->indices ? memcmp(a->indices, b->indices, count) == 0
                                     : a->indices == b->indices);
}

/* The first `count` frames, as AsepriteFrame. NULL on a fault. */
static GArray *draw_frames(const AseFile *file, int count, bool wants_indices)
{
    Job *job = file->job;
    const Image *canvas = image_new(job, file->place, file->size.width, file->size.height);
    if (!canvas || !job_spend(job, file->place, LIMIT_IMAGE_PIXELS,
                              pixel_count(canvas) * (size_t)(count - 1 + file->group_depth)))
        return NULL;
    const Palette *palette = wants_indices && file->depth == ASE_INDEXED ? dac_palette(file) : NULL;
    GHashTable *pages = job_table(job, hash_of_page, are_equal_pages);
    GArray *frames = job_array(job, sizeof(AsepriteFrame));
    for (int i = 0; i < count && ase_draw_frame(file, i, file->frames[i].palette, canvas); i++) {
        ImageFile drawn = {*canvas, palette ? indices_of(file, i, canvas) : NULL, palette};
        ImageFile *page = g_hash_table_lookup(pages, &drawn);
        if (!page) {
            const size_t size = pixel_count(canvas) * sizeof *canvas->pixels;
            if (i < count - 1) /* the last can keep the canvas */
                drawn.image.pixels = job_own(job, g_memdup2(canvas->pixels, size), g_free);
            page = job_own(job, g_memdup2(&drawn, sizeof drawn), g_free);
            g_hash_table_add(pages, page);
        }
        const AsepriteFrame frame = {"", page, image_rect(canvas), .size = file->size,
                                     .milliseconds = file->frames[i].milliseconds};
        g_array_append_val(frames, frame);
    }
    return job_ok(job) ? frames : NULL;
}

ImageFile *aseprite_first_frame(Job *job, const char *place, GBytes *bytes, bool wants_indices)
{
    const AseFile *file = ase_file_read(job, place, bytes);
    const GArray *frames = file ? draw_frames(file, 1, wants_indices) : NULL;
    return frames ? g_array_index(frames, AsepriteFrame, 0).page : NULL;
}

bool aseprite_read_file(Job *job, const char *place, GBytes *bytes, bool wants_indices,
                        AsepriteSheet *sheet)
{
    const AseFile *file = ase_file_read(job, place, bytes);
    if (!file)
        return false;
    *sheet = (AsepriteSheet){draw_frames(file, file->frame_count, wants_indices),
                             job_array(job, sizeof(AsepriteTag))};

    /* Aseprite opens a file whose tags have outlasted their frames. */
    for (guint i = 0; i < file->tags->len; i++) {
        AsepriteTag tag = g_array_index(file->tags, AsepriteTag, i);
        const int last = MIN(tag.to, file->frame_count - 1);
        if (tag.from > last || tag.to > last)
            job_note(job, place, "tag \"%s\" has frames %d to %d of only %d, and is %s", tag.name,
                     tag.from, tag.to, file->frame_count,
                     tag.from > last ? "left out" : "cut short");
        tag.to = last;
        if (tag.from <= last)
            g_array_append_val(sheet->tags, tag);
    }
    return job_ok(job);
}
