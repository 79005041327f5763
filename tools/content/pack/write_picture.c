/* A picture's pixels and frames. */
#include "tools/content/pack/write.h"

#include <string.h>

static void write_frame(Writer *writer, const BakedFrame *frame, PackFrame *record)
{
    const Rect area = frame->area;
    *record = (PackFrame){.x = area.x, .y = area.y, .width = area.width, .height = area.height};
    writer_text(writer, &record->name, frame->name);
    if (!frame->timing)
        return;
    writer_copy(writer, &record->ends, frame->timing->ends, frame->timing->count, sizeof(uint32_t));
    uint32_t *steps = WRITER_LIST(writer, &record->steps, uint32_t, frame->timing->count);
    for (guint i = 0; i < frame->timing->count; i++)
        steps[i] = (uint32_t)g_array_index(frame->steps, TileStep, i).tile_id;
}

void write_picture_pixels(Colours *colours, const BakedPicture *picture, uint8_t *indices)
{
    if (picture->indices)
        memcpy(indices, picture->indices,
               (size_t)picture->size.width * (size_t)picture->size.height);
    else
        colours_map(colours, picture->art, indices);
}

void write_soft_alpha(Writer *writer, Colours *colours, const Art *pieces, size_t count,
                      PackSoftAlpha *record)
{
    if (count == 0 || pieces->count == 0)
        return;
    uint8_t *blend_indices = WRITER_LIST(writer, &record->pixels, uint8_t, count * pieces->count);
    for (size_t i = 0; i < count; i++)
        blend_palette_map(colours->blend_palette, pieces[i], blend_indices + i * pieces->count);
    writer_share(writer, &record->table, colours->blend_table);
}

void write_picture(Writer *writer, Colours *colours, const BakedPicture *picture,
                   PackPicture *record)
{
    record->width = picture->size.width;
    record->height = picture->size.height;
    record->tag_count = picture->tag_count;
    write_picture_pixels(colours, picture,
                         WRITER_LIST(writer, &record->pixels, uint8_t,
                                     (size_t)record->width * (size_t)record->height));
    write_soft_alpha(writer, colours, &picture->soft_alpha, 1, &record->soft_alpha);
    PackFrame *frames = WRITER_LIST(writer, &record->frames, PackFrame, picture->frames->len);
    for (guint i = 0; i < picture->frames->len; i++)
        write_frame(writer, &g_array_index(picture->frames, BakedFrame, i), &frames[i]);
}
