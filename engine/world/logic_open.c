/* From a pack's records to a world's layers, tiles and objects. */
#include "engine/base/platform.h"
#include "engine/draw/sheet.h"
#include "engine/world/solids.h"
#include <string.h>

static uint8_t kind_of(Properties properties)
{
    return (property_int(properties, "solid", false) ? SHAPE_SOLID : 0) |
           (property_int(properties, "platform", false) ? SHAPE_PLATFORM : 0);
}

static uint16_t *copy_grid(const PackList *grid)
{
    const size_t size = grid->count * sizeof(uint16_t);
    return memcpy(memory_alloc(size), pack_items(grid), size);
}

static void open_layers(World *world)
{
    const PackLayer *record = pack_items(&world->record->layers);
    const Point grid_corner = {world->record->grid_x, world->record->grid_y};
    world->layers = memory_alloc(world->record->layers.count * sizeof(Layer));
    for (uint32_t i = 0; i < world->record->layers.count; i++, record++) {
        Layer *layer = &world->layers[i];
        *layer = (Layer){.world = world,
                         .record = record,
                         .grid = record->grid.count > 0 ? pack_items(&record->grid) : NULL,
                         .corner = point_add(grid_corner, record->offset),
                         .mask = UNNAMED_LAYERS,
                         .kind = kind_of(properties_of(world, record->properties))};
        world->has_platforms |= (layer->kind & SHAPE_PLATFORM) != 0;
        for (uint32_t j = 0; j < record->object_count; j++)
            world->objects[record->first_object + j].layer = layer;
        if (record->plane != PACK_NONE && layer->grid) {
            Plane *plane = &world->planes[record->plane];
            layer->grid = layer->own_grid = copy_grid(&record->grid);
            plane->grid = layer->own_cells = copy_grid(&plane->record->grid);
            plane->changes = true;
        }
    }
}

static void open_tilesets(World *world)
{
    const PackTileset *record = pack_items(&world->record->tilesets);
    world->tilesets = memory_alloc(world->record->tilesets.count * sizeof(TilesetInfo));
    for (uint32_t i = 0; i < world->record->tilesets.count; i++, record++)
        world->tilesets[i] = (TilesetInfo){pack_text(&record->name), pack_text(&record->class_name),
                                           properties_of(world, record->properties)};
}

static void open_tiles(World *world)
{
    const PackTile *record = pack_items(&world->record->tiles);
    const uint32_t count = world->record->tiles.count;
    world->tiles = memory_alloc(count * sizeof(Tile));
    world->tile_kinds = memory_alloc(count);
    for (uint32_t i = 0; i < count; i++, record++) {
        world->tiles[i] = (Tile){
            record->id, pack_text(&record->class_name), properties_of(world, record->properties),
            record->tileset > 0 ? &world->tilesets[record->tileset - 1] : NULL};
        world->tile_kinds[i] = kind_of(world->tiles[i].properties);
        world->has_platforms |= (world->tile_kinds[i] & SHAPE_PLATFORM) != 0;
    }
}

static void open_objects(World *world, const Pack *pack)
{
    const PackAsset *assets = pack_items(&pack->assets);
    const Sheet **sheets = memory_alloc(pack->assets.count * sizeof(const Sheet *));
    const PackObject *record = pack_items(&world->record->objects);
    world->objects = memory_alloc(world->record->objects.count * sizeof(Object));
    for (uint32_t i = 0; i < world->record->objects.count; i++, record++) {
        if (record->sheet != PACK_NONE && !sheets[record->sheet])
            sheets[record->sheet] = sheet_open(pack_items(&assets[record->sheet].record));
        world->objects[i] = (Object){
            .id = record->id,
            .name = pack_text(&record->name),
            .class_name = pack_text(&record->class_name),
            .box = {record->x, record->y, record->width, record->height},
            .properties = properties_of(world, record->properties),
            .sheet = record->sheet != PACK_NONE ? sheets[record->sheet] : NULL,
            .frame = (int)record->frame,
            .flip = (Flip)record->flip,
            .visible = !record->hidden,
            .shape = (ObjectShape)record->shape,
            .bounds = record->bounds,
            .angle = record->angle,
            .tile = record->tile > 0 ? &world->tiles[record->tile - 1] : NULL,
            .text = pack_text(&record->text),
            .points = record->points.count > 0 ? pack_items(&record->points) : NULL,
            .point_count = (int)record->points.count,
        };
    }
}

void logic_open(World *world, const Pack *pack)
{
    if (world->record->solids.count > 0) {
        world->solids = pack_items(&world->record->solids);
        world->has_platforms = world->solids->flags & SHAPE_PLATFORM;
    }
    if (world->record->cell_offsets.count > 0)
        world->cell_offsets = pack_items(&world->record->cell_offsets);
    open_tilesets(world);
    open_tiles(world);
    open_objects(world, pack);
    open_layers(world);
    world->object_switches = memory_alloc(world->record->objects.count + 1);
    /* Allocated now: a mover may be made solid in an inner scene, which the world outlives. */
    world->solid_movers = memory_alloc(SOLID_MOVERS_MAX * sizeof(SolidMover));
    barriers_list(world);
}
