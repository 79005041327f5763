/* Draws a frame of an .aseprite file as the editor shows it. See ase_file.h. */
#include "tools/content/import/aseprite/ase_file.h"

#include "formats/pack.h"
#include <string.h>
#include <zlib.h>

enum { ZLIB_BEST_RATIO = 1032 };

typedef struct {
    const AseFile *file;
    int frame;
    const AsePalette *palette;
} Drawing;

/* For g_free(); NULL on a fault. */
static uint8_t *unpack(const Drawing *drawing, const AseLayer *layer, AseBytes content,
                       bool is_compressed, size_t size)
{
    if (!is_compressed && size <= content.size)
        return g_memdup2(content.data, size);
    if (is_compressed && size > 0 && size / ZLIB_BEST_RATIO <= content.size) {
        uint8_t *bytes = g_malloc(size);
        uLongf length = size;
        if (uncompress(bytes, &length, content.data, content.size) == Z_OK && length == size)
            return bytes;
        g_free(bytes);
    }
    job_fail(drawing->file->job, drawing->file->place,
             "the Aseprite file is truncated or damaged in frame %d (the pixels of layer \"%s\")",
             drawing->frame, layer->name);
    return NULL;
}

static bool unpack_tileset(const Drawing *drawing, const AseLayer *layer)
{
    const AseFile *file = drawing->file;
    AseTileset *tileset = layer->tileset;
    if (tileset->pixels || tileset->tile_count == 0)
        return true;
    const uint64_t count = (uint64_t)tileset->tile_count * (uint64_t)tileset->tile_size.width *
                           (uint64_t)tileset->tile_size.height;
    if (job_spend(file->job, file->place, LIMIT_IMAGE_PIXELS, count))
        tileset->pixels = job_own(
            file->job, unpack(drawing, layer, tileset->content, true, count * file->depth), g_free);
    return tileset->pixels != NULL;
}

static uint32_t pixel_at(const Drawing *drawing, const uint8_t *pixels, size_t index)
{
    const uint8_t *pixel = &pixels[index * drawing->file->depth];
    if (drawing->file->depth == ASE_RGBA)
        return argb_from_rgba(pixel);
    if (drawing->file->depth == ASE_GREY)
        return argb_from_rgba((const uint8_t[]){pixel[0], pixel[0], pixel[0], pixel[1]});
    return *pixel == drawing->file->transparent_index ? 0 : drawing->palette->colours[*pixel];
}

/* `at` is in the cel's pixels. As in the editor, a tile that the tileset lacks is empty. */
static uint32_t tilemap_pixel_at(const Drawing *drawing, const AseTileset *tileset,
                                 const AseCel *cel, const uint8_t *tiles, Point at)
{
    const Size size = tileset->tile_size;
    const size_t cell = (size_t)(at.y / size.height) * (size_t)cel->area.width + at.x / size.width;
    uint32_t tile;
    memcpy(&tile, &tiles[cell * sizeof tile], sizeof tile);
    tile = GUINT32_FROM_LE(tile);
    const uint32_t id = tile & cel->masks.id;
    if (id >= tileset->tile_count || (id == 0 && tileset->zero_is_empty))
        return 0;
    Point in = {at.x % size.width, at.y % size.height};
    if (tile & cel->masks.x_flip)
        in.x = size.width - 1 - in.x;
    if (tile & cel->masks.y_flip)
        in.y = size.height - 1 - in.y;
    if (tile & cel->masks.diagonal_flip)
        in = (Point){in.y, in.x};
    if (in.x >= size.width || in.y >= size.height)
        return 0;
    return pixel_at(drawing, tileset->pixels,
                    ((size_t)id * (size_t)size.height + in.y) * (size_t)size.width + in.x);
}

/* The part of the canvas that the cel covers. */
static Rect visible_part(const AseLayer *layer, const AseCel *cel, const Image *canvas)
{
    const Size unit = layer->tileset ? layer->tileset->tile_size : (Size){1, 1};
    const Rect area = cel->area;
    const int right = (int)MIN(area.x + (int64_t)area.width * unit.width, canvas->width);
    const int bottom = (int)MIN(area.y + (int64_t)area.height * unit.height, canvas->height);
    const Point corner = {MAX(area.x, 0), MAX(area.y, 0)};
    return rect_at(corner, (Size){right - corner.x, bottom - corner.y});
}

static void draw_cel(const Drawing *drawing, const AseLayer *layer, const Image *canvas)
{
    const AseFile *file = drawing->file;
    const AseCel *cel = layer->cels[drawing->frame];
    const Rect part = visible_part(layer, cel, canvas);
    if (rect_is_empty(part))
        return;
    if (cel->area.width > PACK_MAX_IMAGE_SIDE || cel->area.height > PACK_MAX_IMAGE_SIDE)
        job_fail(file->job, file->place,
                 "in frame %d, layer \"%s\" is %dx%d, and the limit is %d a side", drawing->frame,
                 layer->name, cel->area.width, cel->area.height, PACK_MAX_IMAGE_SIDE);
    const size_t stored = (size_t)cel->area.width * (size_t)cel->area.height;
    const size_t shown = (size_t)part.width * (size_t)part.height;
    if (!job_spend(file->job, file->place, LIMIT_BLENDED_PIXELS, MAX(stored, shown)) ||
        (layer->tileset && !unpack_tileset(drawing, layer)))
        return;
    uint8_t *content = unpack(drawing, layer, cel->content, cel->is_compressed,
                              stored * (layer->tileset ? sizeof(uint32_t) : file->depth));
    if (!content)
        return;

    uint32_t *row = g_new(uint32_t, part.width);
    for (int y = part.y; y < part.y + part.height; y++) {
        Point at = point_subtract((Point){part.x, y}, rect_corner(cel->area));
        for (int i = 0; i < part.width; i++, at.x++)
            row[i] = layer->tileset ? tilemap_pixel_at(drawing, layer->tileset, cel, content, at)
                                    : pixel_at(drawing, content,
                                               (size_t)at.y * (size_t)cel->area.width + at.x);
        ase_blend_row(&canvas->pixels[(ptrdiff_t)y * canvas->width + part.x], row, part.width,
                      layer->blend_mode, ase_scale(cel->opacity, layer->opacity));
    }
    g_free(row);
    g_free(content);
}

static int z_index_of(const AseLayer *layer, int frame)
{
    return layer->cels && layer->cels[frame] ? layer->cels[frame]->z_index : 0;
}

/* A z-index moves a cel by so many layers, and past the one that it reaches. Nothing goes behind
 * the background. */
static int back_to_front(const void *first, const void *second, void *drawing)
{
    const AseLayer *a = *(const AseLayer *const *)first, *b = *(const AseLayer *const *)second;
    if (a->is_background != b->is_background)
        return b->is_background - a->is_background;
    const int frame = ((const Drawing *)drawing)->frame;
    const int by_z_index = z_index_of(a, frame) - z_index_of(b, frame);
    const int by_place = a->order - b->order + by_z_index;
    return by_place != 0 ? by_place : by_z_index;
}

static void draw_layers(Drawing *drawing, GPtrArray *layers, const Image *canvas)
{
    const AseFile *file = drawing->file;
    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    g_ptr_array_sort_with_data(layers, back_to_front, drawing);
    for (guint i = 0; i < layers->len && job_ok(file->job); i++) {
        const AseLayer *layer = layers->pdata[i];
        if (layer->cels && layer->cels[drawing->frame])
            draw_cel(drawing, layer, canvas);
        if (!layer->layers || !job_spend(file->job, file->place, LIMIT_BLENDED_PIXELS, count))
            continue;
        uint32_t *pixels = g_new0(uint32_t, count);
        draw_layers(drawing, layer->layers, &(Image){canvas->width, canvas->height, pixels});
        for (size_t at = 0; at < count; at += (size_t)canvas->width)
            ase_blend_row(&canvas->pixels[at], &pixels[at], canvas->width, layer->blend_mode,
                          layer->opacity);
        g_free(pixels);
    }
}

bool ase_draw_frame(const AseFile *file, int frame, const AsePalette *palette, const Image *canvas)
{
    /* On a background layer, the transparent index is a colour like any other. */
    const AseLayer *back = file->layers->len > 0 ? file->layers->pdata[0] : NULL;
    const bool is_filled = file->depth == ASE_INDEXED && back && back->is_background;
    const uint32_t ground = is_filled ? palette->colours[file->transparent_index] : 0;
    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    for (size_t i = 0; i < count; i++)
        canvas->pixels[i] = ground;
    draw_layers(&(Drawing){file, frame, palette}, file->layers, canvas);
    for (size_t i = 0; i < count; i++)
        canvas->pixels[i] = argb_premultiplied(canvas->pixels[i]);
    return job_ok(file->job);
}
