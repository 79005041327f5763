/* Finding things in a world, and changing its tiles. */
#include "engine/world/world.h"
#include "engine/base/names.h"
#include "engine/base/platform.h"
#include "engine/draw/clip.h"
#include <string.h>

Size world_size(const World *world)
{
    return (Size){world->record->width, world->record->height};
}

Properties world_properties(const World *world)
{
    return properties_of(world, world->record->properties);
}

const char *world_class(const World *world)
{
    return pack_text(&world->record->class_name);
}

static const char *layer_name(const void *layers, int index)
{
    return pack_text(&((const Layer *)layers)[index].record->name);
}

static const char *object_name(const void *objects, int index)
{
    return ((const Object *)objects)[index].name;
}

static const char *tile_class(const void *tiles, int index)
{
    return ((const Tile *)tiles)[index].class_name;
}

static const char *tileset_name(const void *tilesets, int index)
{
    return ((const TilesetInfo *)tilesets)[index].name;
}

bool world_has_layer(const World *world, const char *name)
{
    return names_have(name, world->layers, (int)world->record->layers.count, layer_name);
}

bool world_has_object(const World *world, const char *name)
{
    return names_have(name, world->objects, (int)world->record->objects.count, object_name);
}

Layer *world_layer(World *world, const char *name)
{
    const int count = (int)world->record->layers.count;
    const char *noun = count > 0 && world->layers[count - 1].grid ? "tile layer" : "layer";
    return &world->layers[names_find(noun, name, world->layers, count, layer_name)];
}

const Object *world_object(const World *world, const char *name)
{
    const int count = (int)world->record->objects.count;
    return &world->objects[names_find("object", name, world->objects, count, object_name)];
}

const Tile *world_tile(const World *world, const char *class_name)
{
    const int count = (int)world->record->tiles.count;
    return &world->tiles[names_find("tile of class", class_name, world->tiles, count, tile_class)];
}

const TilesetInfo *world_tileset(const World *world, const char *name)
{
    const int count = (int)world->record->tilesets.count;
    return &world->tilesets[names_find("tileset", name, world->tilesets, count, tileset_name)];
}

static bool is_of_class(const char *own, const char *wanted)
{
    return !wanted || strcmp(own, wanted) == 0;
}

static const Object *next_object(const Object *first, uint32_t count, const char *class_name,
                                 const Object *previous)
{
    for (const Object *object = previous ? previous + 1 : first; object < first + count; object++)
        if (is_of_class(object->class_name, class_name))
            return object;
    return NULL;
}

const Object *world_next_object(const World *world, const char *class_name, const Object *previous)
{
    return next_object(world->objects, world->record->objects.count, class_name, previous);
}

const Object *layer_next_object(const Layer *layer, const char *class_name, const Object *previous)
{
    return next_object(layer->world->objects + layer->record->first_object,
                       layer->record->object_count, class_name, previous);
}

Layer *world_next_layer(World *world, const char *class_name, const Layer *previous)
{
    const size_t first = previous ? (size_t)(previous - world->layers) + 1 : 0;
    for (size_t i = first; i < world->record->layers.count; i++)
        if (is_of_class(pack_text(&world->layers[i].record->class_name), class_name))
            return &world->layers[i];
    return NULL;
}

Point world_cell_at(const World *world, Point point)
{
    const PackWorld *record = world->record;
    return (Point){floor_divide(point.x - record->grid_x, record->tile_width),
                   floor_divide(point.y - record->grid_y, record->tile_height)};
}

Rect world_cell_box(const World *world, Point cell)
{
    const PackWorld *record = world->record;
    return (Rect){record->grid_x + cell.x * record->tile_width,
                  record->grid_y + cell.y * record->tile_height, record->tile_width,
                  record->tile_height};
}

Rect world_cells_under(const World *world, Rect box)
{
    if (rect_is_empty(box))
        return (Rect){0};
    const Point first = world_cell_at(world, rect_corner(box));
    const Point last = world_cell_at(world, (Point){box.x + box.width - 1, box.y + box.height - 1});
    return rect_intersect((Rect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1},
                          (Rect){0, 0, world->record->columns, world->record->rows});
}

LayerInfo layer_info(const Layer *layer)
{
    const PackLayer *record = layer->record;
    return (LayerInfo){pack_text(&record->name), pack_text(&record->class_name), record->offset,
                       !(record->flags & PACK_LAYER_HIDDEN)};
}

Properties layer_properties(const Layer *layer)
{
    return properties_of(layer->world, layer->record->properties);
}

/* -1 for a cell off the map. */
static int cell_index(const World *world, Point cell)
{
    const PackWorld *record = world->record;
    const bool inside =
        cell.x >= 0 && cell.x < record->columns && cell.y >= 0 && cell.y < record->rows;
    return inside ? world_cell_index(world, cell.x, cell.y) : -1;
}

const Tile *layer_tile(const Layer *layer, Point cell)
{
    const int index = cell_index(layer->world, cell);
    const uint32_t number = index >= 0 && layer->grid ? layer->grid[index] : 0;
    if (number == 0)
        return NULL;
    const PackTile *records = pack_items(&layer->world->record->tiles);
    const uint32_t unflipped = records[number - 1].unflipped;
    return &layer->world->tiles[(unflipped > 0 ? unflipped : number) - 1];
}

/* Panics if the tile was not baked for this layer. A layer gets the tiles of the tilesets that it
 * uses in Tiled, or of all tilesets if it is empty there. */
static void check_can_show(const Layer *layer, const Tile *tile)
{
    const uint16_t *grid = pack_items(&layer->record->grid);
    bool was_empty = true;
    for (uint32_t i = 0; i < layer->record->grid.count; i++) {
        if (grid[i] > 0 && layer->world->tiles[grid[i] - 1].tileset == tile->tileset)
            return;
        was_empty &= grid[i] == 0;
    }
    if (!was_empty && layer_info(layer).visible)
        panic("layer \"%s\" cannot show a tile of the tileset \"%s\": put one of those on the "
              "layer in Tiled",
              layer_info(layer).name, tile->tileset ? tile->tileset->name : "");
}

void layer_set_tile(Layer *layer, Point cell, const Tile *tile)
{
    World *world = layer->world;
    const char *name = pack_text(&layer->record->name);
    if (layer->record->plane == PACK_NONE)
        panic("layer \"%s\" cannot change: give it the bool property \"dynamic\" in Tiled", name);

    const uint16_t *tile_cells = pack_items(&layer->record->tile_cells);
    const size_t tile_index = ((uintptr_t)tile - (uintptr_t)world->tiles) / sizeof(Tile);
    if (tile && tile_index >= world->record->tiles.count)
        panic("layer \"%s\" was given a tile from another world", name);
    if (tile && tile_cells[tile_index] == 0)
        check_can_show(layer, tile);

    const int index = cell_index(world, cell);
    if (index < 0)
        return;
    layer->own_grid[index] = tile ? (uint16_t)(tile_index + 1) : 0;
    layer->own_cells[index] = tile ? tile_cells[tile_index] : 0;
    world->changes[world->change_count++ % WORLD_CHANGES_KEPT] =
        (CellChange){layer->record->plane, cell};
}
