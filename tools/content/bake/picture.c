/* Images, tilesets and QBasic files as pictures with frames. */
#include "tools/content/bake/baked.h"

#include <math.h>
#include <string.h>

enum { SWATCH_SIDE = 16, SHELF_LEAST_WIDTH = 320 };

static BakedPicture *new_picture(Job *job, Size size)
{
    BakedPicture *picture = JOB_NEW(job, BakedPicture, 1);
    *picture = (BakedPicture){.size = size, .frames = job_array(job, sizeof(BakedFrame))};
    return picture;
}

static void add_plain_frame(BakedPicture *picture, Rect area)
{
    const BakedFrame frame = {.area = area, .name = ""};
    g_array_append_val(picture->frames, frame);
}

/* The image's translucent pixels; empty if it has none. */
static Art soft_alpha_of(Job *job, const Image *image, size_t count)
{
    Pixel *soft_alpha = NULL;
    for (size_t i = 0; i < count; i++) {
        const Pixel colour = pixel_from_argb(image->pixels[i]);
        if (!pixel_is_translucent(colour))
            continue;
        if (!soft_alpha)
            soft_alpha = JOB_NEW(job, Pixel, count);
        soft_alpha[i] = colour;
    }
    return (Art){soft_alpha, soft_alpha ? count : 0, true};
}

BakedPicture *bake_image(Job *job, const char *place, const Image *image, bool keyed)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    if (!job_spend(job, place, LIMIT_BAKED_PIXELS, count))
        return NULL;
    /* A premultiplied pixel made opaque is that pixel on black. */
    Pixel *pixels = JOB_NEW(job, Pixel, count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = keyed_pixel_from_argb(image->pixels[i] | (keyed ? 0 : ARGB_OPAQUE));
    BakedPicture *picture = new_picture(job, (Size){image->width, image->height});
    picture->art = (Art){pixels, count, keyed};
    if (keyed)
        picture->soft_alpha = soft_alpha_of(job, image, count);
    add_plain_frame(picture, image_rect(image));
    return picture;
}

BakedPicture *bake_indexed(Job *job, const IndexedPicture *source)
{
    BakedPicture *picture = new_picture(job, source->size);
    picture->indices = source->indices;
    for (guint i = 0; i < source->frames->len; i++)
        add_plain_frame(picture, g_array_index(source->frames, Rect, i));
    return picture;
}

BakedPicture *bake_swatch(Job *job, const Palette *palette)
{
    uint8_t *indices = JOB_NEW(job, uint8_t, PALETTE_SIZE);
    for (int i = 0; i < PALETTE_SIZE; i++)
        indices[i] = (uint8_t)i;
    BakedPicture *picture = new_picture(job, (Size){SWATCH_SIDE, SWATCH_SIDE});
    picture->indices = indices;
    picture->palette = job_own(job, g_memdup2(palette, sizeof *palette), g_free);
    add_plain_frame(picture, rect_at((Point){0, 0}, picture->size));
    return picture;
}

static BakedFrame frame_of_tile(Job *job, const TiledTile *tile)
{
    if (!tile)
        return (BakedFrame){.name = ""};
    const Timing *timing = timing_of_tile(job, tile);
    for (guint step = 0; timing && step < timing->count; step++)
        tileset_step(tile, step);
    return (BakedFrame){tile->area, tile->class_name, timing, tile->steps};
}

Size bake_shelve(GArray *frames)
{
    BakedFrame *all = (BakedFrame *)(void *)frames->data;
    double area = 0;
    for (guint i = 0; i < frames->len; i++)
        area += (double)all[i].area.width * all[i].area.height;
    const double width = MAX(SHELF_LEAST_WIDTH, sqrt(area));
    Point at = {0, 0};
    Size size = {0, 0};
    for (guint i = 0; i < frames->len; i++) {
        Rect *box = &all[i].area;
        if (rect_is_empty(*box))
            continue;
        if (at.x + box->width > width)
            at = (Point){0, size.height};
        *box = (Rect){at.x, at.y, box->width, box->height};
        at.x += box->width;
        size = (Size){MAX(size.width, at.x), MAX(size.height, at.y + box->height)};
    }
    return size;
}

static const Image *gather_collection(Job *job, Tileset *tileset, GArray *frames)
{
    const Size size = bake_shelve(frames);
    const Image *image = image_new(job, node_place(tileset->node), size.width, size.height);
    for (guint i = 0; image && i < frames->len; i++) {
        const Rect to = g_array_index(frames, BakedFrame, i).area;
        const TiledTile *tile = tileset_tile(tileset, (int)i);
        for (int y = 0; y < to.height; y++)
            memcpy(&image->pixels[(ptrdiff_t)(to.y + y) * image->width + to.x],
                   &tile->image
                        ->pixels[(ptrdiff_t)(tile->area.y + y) * tile->image->width + tile->area.x],
                   (size_t)to.width * sizeof *image->pixels);
    }
    return image;
}

BakedPicture *bake_tileset(Job *job, Tileset *tileset)
{
    if (tileset->id_count == 0 || tileset->id_count > PACK_MAX_ID) {
        NODE_FAIL(tileset->node, "a sprite sheet has 1 to %d tile ids, and this one has %d",
                  PACK_MAX_ID, tileset->id_count);
        return NULL;
    }
    GArray *frames = job_array(job, sizeof(BakedFrame));
    bool is_one_image = true;
    for (int id = 0; id < tileset->id_count && job_ok(job); id++) {
        const TiledTile *tile = tileset_tile(tileset, id);
        const BakedFrame frame = frame_of_tile(job, tile);
        g_array_append_val(frames, frame);
        is_one_image &= !tile || tile->image == tileset->image;
    }
    if (!job_ok(job))
        return NULL;
    const Image *image = is_one_image ? tileset->image : gather_collection(job, tileset, frames);
    BakedPicture *picture =
        image ? bake_image(job, node_place(tileset->node), image, job->request->for_game) : NULL;
    if (picture) {
        picture->frames = frames;
        picture->tileset = tileset;
    }
    return picture;
}
