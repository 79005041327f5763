/* See sheet.h. */
#include "tools/content/bake/sheet.h"

#include <string.h>

void bake_grid_frames(Job *job, const char *place, BakedPicture *picture, Size size)
{
    const Size whole = picture->size;
    const int columns = whole.width / size.width;
    const int count = columns * (whole.height / size.height);
    if (count == 0 || count > PACK_MAX_ID) {
        job_fail(job, place, "its %dx%d pixels make %d frames of %dx%d; a sheet has 1 to %d",
                 whole.width, whole.height, count, size.width, size.height, PACK_MAX_ID);
        return;
    }
    if (whole.width % size.width != 0 || whole.height % size.height != 0)
        job_note(job, place,
                 "its %dx%d pixels are not a whole number of %dx%d frames, so its right or bottom "
                 "edge is in none; for gaps between frames, make it a tileset in Tiled",
                 whole.width, whole.height, size.width, size.height);
    g_array_set_size(picture->frames, 0);
    picture->tag_count = 0;
    for (int i = 0; i < count; i++) {
        const Point corner = {i % columns * size.width, i / columns * size.height};
        const BakedFrame frame = {.area = rect_at(corner, size), .name = ""};
        g_array_append_val(picture->frames, frame);
    }
}

/* Aseprite stores frames that look alike once, and so does this. */
static guint hash_of_look(const void *key)
{
    const AsepriteFrame *frame = key;
    return g_direct_hash(frame->page) + (guint)(frame->area.x * 8191 + frame->area.y * 127 +
                                                frame->offset.x * 31 + frame->offset.y);
}

static gboolean look_alike(const void *first, const void *second)
{
    const AsepriteFrame *a = first, *b = second;
    return a->page == b->page && a->is_turned == b->is_turned &&
           memcmp(&a->area, &b->area, sizeof a->area) == 0 &&
           memcmp(&a->size, &b->size, sizeof a->size) == 0 &&
           memcmp(&a->offset, &b->offset, sizeof a->offset) == 0;
}

static void copy_upright(const AsepriteFrame *frame, const Image *image, uint8_t *indices,
                         Point corner)
{
    const ImageFile *page = frame->page;
    const Rect area = frame->area;
    const ptrdiff_t pitch = page->image.width;
    for (int y = 0; y < area.height; y++) {
        /* A turned frame's top row is the right-hand column of its place. */
        ptrdiff_t source =
            area.y * pitch + area.x + (frame->is_turned ? area.height - 1 - y : y * pitch);
        const ptrdiff_t target = (ptrdiff_t)(corner.y + y) * image->width + corner.x;
        for (int x = 0; x < area.width; x++, source += frame->is_turned ? pitch : 1) {
            image->pixels[target + x] = page->image.pixels[source];
            if (indices)
                indices[target + x] = page->indices[source];
        }
    }
}

/* The palette that every frame has indices into, or NULL. */
static const Palette *shared_palette(const AsepriteFrame *all, guint count)
{
    for (guint i = 0; i < count; i++)
        if (!all[i].page->indices ||
            memcmp(all[i].page->palette, all->page->palette, sizeof(Palette)) != 0)
            return NULL;
    return all->page->palette;
}

/* Packs the frames into a new image, with their transparent edges put back, so that a game can draw
 * every frame at the same place. */
static ImageFile *repack(Job *job, const char *place, const GArray *sources, GArray *frames)
{
    const AsepriteFrame *all = (const AsepriteFrame *)(const void *)sources->data;
    BakedFrame *baked = (BakedFrame *)(void *)frames->data;
    GHashTable *firsts = job_table(job, hash_of_look, look_alike);
    for (guint i = 0; i < frames->len; i++) {
        const bool is_new = !g_hash_table_contains(firsts, &all[i]);
        if (is_new)
            g_hash_table_insert(firsts, (void *)&all[i], &baked[i]);
        baked[i].area = is_new ? rect_at((Point){0, 0}, all[i].size) : (Rect){0};
    }
    const Size size = bake_shelve(frames);
    const Image *image = image_new(job, place, size.width, size.height);
    if (!image)
        return NULL;
    const Palette *palette = shared_palette(all, frames->len);
    uint8_t *indices =
        palette ? JOB_NEW(job, uint8_t, (size_t)size.width * (size_t)size.height) : NULL;
    for (guint i = 0; i < frames->len; i++) {
        const BakedFrame *first = g_hash_table_lookup(firsts, &all[i]);
        baked[i].area = first->area;
        if (first == &baked[i] && !rect_is_empty(all[i].area))
            copy_upright(&all[i], image, indices,
                         point_add(rect_corner(first->area), all[i].offset));
    }
    ImageFile *whole = JOB_NEW(job, ImageFile, 1);
    *whole = (ImageFile){*image, indices, palette};
    return whole;
}

ImageFile *bake_aseprite_frames(Job *job, const char *place, const AsepriteSheet *sheet,
                                GArray **frames)
{
    *frames = job_array(job, sizeof(BakedFrame));
    ImageFile *file = g_array_index(sheet->frames, AsepriteFrame, 0).page;
    bool is_ready = true;
    for (guint i = 0; i < sheet->frames->len; i++) {
        const AsepriteFrame *source = &g_array_index(sheet->frames, AsepriteFrame, i);
        is_ready &= source->page == file && !source->is_turned &&
                    source->area.width == source->size.width &&
                    source->area.height == source->size.height;
        const BakedFrame frame = {.area = source->area, .name = source->name};
        g_array_append_val(*frames, frame);
    }
    if (!is_ready)
        file = repack(job, place, sheet->frames, *frames);
    if (job_ok(job))
        bake_aseprite_tags(job, place, sheet, *frames);
    return job_ok(job) ? file : NULL;
}
