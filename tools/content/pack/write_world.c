/* What a world looks like: its planes and their timings. */
#include "tools/content/pack/write.h"

#include "tools/content/bake/layout.h"

static void write_plane(Writer *writer, Colours *colours, const BakedPlane *plane,
                        PackPlane *record)
{
    *record = plane->header;
    writer_copy(writer, &record->grid, plane->grid, (size_t)record->columns * (size_t)record->rows,
                sizeof *plane->grid);
    const size_t area = (size_t)record->cell_width * (size_t)record->cell_height;
    uint8_t *pixels = WRITER_LIST(writer, &record->pixels, uint8_t, area * plane->cells->len);
    for (guint i = 0; i < plane->cells->len; i++)
        colours_map(colours, g_array_index(plane->cells, Art, i), pixels + i * area);
    write_soft_alpha(writer, colours, (const Art *)(void *)plane->cells->data,
                     record->translucent_count, &record->soft_alpha);
    writer_copy(writer, &record->animations, plane->animations->data, plane->animations->len,
                sizeof(PackAnimation));
    writer_copy(writer, &record->steps, plane->steps->data, plane->steps->len, sizeof(uint16_t));
}

void write_world(Writer *writer, Colours *colours, const BakedWorld *world, PackWorld *record)
{
    *record = (PackWorld){
        .width = world->canvas.width,
        .height = world->canvas.height,
        .background = colours_index_of(colours, world->background, false),
        .parallax_origin_x = layout_round(world->map->parallax_origin.x) - world->canvas.x,
        .parallax_origin_y = layout_round(world->map->parallax_origin.y) - world->canvas.y,
        .tile_width = world->map->tile_size.width,
        .tile_height = world->map->tile_size.height,
    };
    PackPlane *planes = WRITER_LIST(writer, &record->planes, PackPlane, world->planes->len);
    for (guint i = 0; i < world->planes->len; i++)
        write_plane(writer, colours, world->planes->pdata[i], &planes[i]);
    PackList *timings = WRITER_LIST(writer, &record->timings, PackList, world->timings->len);
    for (guint i = 0; i < world->timings->len; i++) {
        const Timing *timing = world->timings->pdata[i];
        writer_copy(writer, &timings[i], timing->ends, timing->count, sizeof(uint32_t));
    }
}
