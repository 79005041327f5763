/* A world's tiles, layers, objects and solids, for a game. */
#include "tools/content/pack/write.h"

#include "tools/content/bake/layout.h"
#include "tools/content/bake/logic.h"
#include "tools/content/bake/outline.h"
#include "tools/content/pack/write_properties.h"
#include <math.h>

typedef struct {
    Writer *writer;
    const BakedWorld *world;
    GHashTable *sheets;
    PropertyTable properties;
} Logic;

static void write_array(Writer *writer, PackList *list, GArray *items)
{
    writer_copy(writer, list, items->data, items->len, g_array_get_element_size(items));
}

/* The map's own tilesets, and those that templates bring. */
static GPtrArray *list_tilesets(const BakedWorld *world, GHashTable *numbers)
{
    const GArray *uses = world->map->tilesets;
    const GArray *tiles = world->logic->tiles;
    GPtrArray *tilesets = g_ptr_array_new();
    for (guint i = 0; i < uses->len + tiles->len; i++) {
        Tileset *tileset = i < uses->len
                               ? g_array_index(uses, TilesetUse, i).tileset
                               : g_array_index(tiles, BakedTile, i - uses->len).tile->tileset;
        if (tileset && !g_hash_table_contains(numbers, tileset)) {
            g_ptr_array_add(tilesets, tileset);
            g_hash_table_insert(numbers, tileset, GUINT_TO_POINTER(tilesets->len));
        }
    }
    return tilesets;
}

static void write_tiles(Logic *logic, PackWorld *world)
{
    Writer *writer = logic->writer;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tilesets = list_tilesets(logic->world, numbers);
    PackTileset *sets = WRITER_LIST(writer, &world->tilesets, PackTileset, tilesets->len);
    for (guint i = 0; i < tilesets->len; i++) {
        const Tileset *tileset = tilesets->pdata[i];
        sets[i].properties = property_table_add(&logic->properties, tileset->properties);
        writer_text(writer, &sets[i].name, tileset->name);
        writer_text(writer, &sets[i].class_name, node_string(tileset->node, "class", ""));
    }

    const GArray *tiles = logic->world->logic->tiles;
    PackTile *records = WRITER_LIST(writer, &world->tiles, PackTile, tiles->len);
    for (guint i = 0; i < tiles->len; i++) {
        const BakedTile *baked = &g_array_index(tiles, BakedTile, i);
        records[i] = (PackTile){
            .id = baked->tile->id,
            .properties = property_table_add(&logic->properties, baked->tile->properties),
            .tileset = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, baked->tile->tileset)),
            .unflipped = baked->unflipped,
            .first_shape = baked->first_shape,
            .shape_count = baked->shape_count};
        writer_text(writer, &records[i].class_name, baked->tile->class_name);
    }
}

/* Returns the number of objects in all. */
static uint32_t write_layers(Logic *logic, PackList *list)
{
    Writer *writer = logic->writer;
    const BakedLogic *baked = logic->world->logic;
    PackLayer *record = WRITER_LIST(writer, list, PackLayer, baked->layers->len);
    uint32_t object_count = 0;
    for (guint i = 0; i < baked->layers->len; i++, record++) {
        const BakedLayer *layer = &g_array_index(baked->layers, BakedLayer, i);
        const LayerStyle *style = &layer->layer->style;
        *record =
            (PackLayer){.properties = property_table_add(&logic->properties, style->properties),
                        .flags = layer->flags,
                        .offset = {layout_round(style->offset.x), layout_round(style->offset.y)},
                        .first_object = object_count,
                        .object_count = layer->layer->objects ? layer->layer->objects->len : 0,
                        .plane = layer->plane};
        object_count += record->object_count;
        writer_text(writer, &record->name, node_string(layer->layer->node, "name", ""));
        writer_text(writer, &record->class_name, node_string(layer->layer->node, "class", ""));
        if (layer->grid)
            writer_copy(writer, &record->grid, layer->grid, baked->cell_count, sizeof *layer->grid);
        if (layer->tile_cells)
            writer_copy(writer, &record->tile_cells, layer->tile_cells, baked->tiles->len,
                        sizeof *layer->tile_cells);
    }
    return object_count;
}

/* The small addition keeps a half from being rounded down by the error of arithmetic. */
static int32_t to_coordinate(double pixels)
{
    return layout_round(CLAMP(pixels, -PACK_MAX_COORDINATE, PACK_MAX_COORDINATE) + 1e-6);
}

static Rect bounds_of(const TiledMap *map, const TiledObject *object, Vector origin)
{
    g_autoptr(GArray) outline = outline_of(map, object);
    Vector least;
    Vector most;
    outline_bounds(outline, &least, &most);
    return (Rect){to_coordinate(least.x + origin.x), to_coordinate(least.y + origin.y),
                  to_coordinate(most.x - least.x), to_coordinate(most.y - least.y)};
}

static void write_geometry(const Logic *logic, const TiledLayer *layer, const TiledObject *object,
                           PackObject *record)
{
    const TiledMap *map = logic->world->map;
    const Vector origin = logic_layer_origin(logic->world, layer);
    TiledObject unturned = *object;
    unturned.degrees = 0;
    const Rect box = bounds_of(map, &unturned, origin);
    record->x = box.x;
    record->y = box.y;
    record->width = box.width;
    record->height = box.height;
    record->bounds = object->degrees != 0 ? bounds_of(map, object, origin) : box;
    record->angle =
        (uint16_t)(layout_round(fmod(object->degrees, 360) / 360 * ANGLE_TURN) & (ANGLE_TURN - 1));

    g_autoptr(GArray) corners = outline_corners(map, object);
    const bool has_points = object->shape == OBJECT_POLYGON || object->shape == OBJECT_POLYLINE;
    const bool is_turned = fmod(object->degrees, 360) != 0 || outline_is_sloped(corners, true);
    if (!has_points && (!is_turned || object->shape == OBJECT_POINT))
        return;
    Point *points = WRITER_LIST(logic->writer, &record->points, Point, corners->len);
    for (guint i = 0; i < corners->len; i++) {
        const Vector corner = g_array_index(corners, Vector, i);
        points[i] = (Point){to_coordinate(corner.x + origin.x), to_coordinate(corner.y + origin.y)};
    }
}

static void write_object(Logic *logic, const TiledLayer *layer, const TiledObject *object,
                         PackObject *record)
{
    GHashTable *tile_numbers = logic->world->logic->tile_numbers[0];
    *record = (PackObject){
        .id = object->id,
        .properties = property_table_add(&logic->properties, object->properties),
        .sheet = PACK_NONE,
        .tile = (uint16_t)GPOINTER_TO_UINT(g_hash_table_lookup(tile_numbers, object->tile)),
        .flip =
            (object->flags & GID_FLIP_X ? FLIP_X : 0U) | (object->flags & GID_FLIP_Y ? FLIP_Y : 0U),
        .shape = (uint8_t)object->shape,
        .hidden = !object->visible || !layer->style.visible};
    if (object_is_sprite(layer, object)) {
        record->sheet = GPOINTER_TO_INT(g_hash_table_lookup(logic->sheets, object->tile->tileset));
        record->frame = (uint32_t)object->tile->id;
    }
    write_geometry(logic, layer, object, record);
    writer_text(logic->writer, &record->name, object->name);
    writer_text(logic->writer, &record->class_name, object->class_name);
    writer_text(logic->writer, &record->text, object->text);
}

static int compare_ids(const void *a, const void *b, void *records)
{
    const PackObject *objects = records;
    return objects[*(const uint32_t *)a].id - objects[*(const uint32_t *)b].id;
}

static void write_objects(Logic *logic, uint32_t count, PackWorld *world)
{
    const GPtrArray *layers = logic->world->map->layers;
    PackObject *records = WRITER_LIST(logic->writer, &world->objects, PackObject, count);
    g_autoptr(GArray) indices = g_array_new(false, false, sizeof(uint32_t));
    for (guint i = 0; i < layers->len; i++) {
        const TiledLayer *layer = layers->pdata[i];
        for (guint j = 0; layer->objects && j < layer->objects->len; j++) {
            const uint32_t index = indices->len;
            write_object(logic, layer, &g_array_index(layer->objects, TiledObject, j),
                         &records[index]);
            g_array_append_val(indices, index);
            if (!job_ok(logic->writer->job))
                return;
        }
    }
    g_array_sort_with_data(indices, compare_ids, records);
    write_array(logic->writer, &world->objects_by_id, indices);
}

static void write_solids(Writer *writer, const BakedSolids *solids, PackList *list)
{
    if (solids->shapes->len == 0 && solids->slant->len == 0)
        return;
    PackSolids *record = WRITER_LIST(writer, list, PackSolids, 1);
    *record = solids->header;
    write_array(writer, &record->shapes, solids->shapes);
    write_array(writer, &record->rects, solids->rects);
    write_array(writer, &record->slant, solids->slant);
    write_array(writer, &record->buckets.starts, solids->bucket_starts);
    write_array(writer, &record->buckets.shapes, solids->bucket_shapes);
}

void write_logic(Writer *writer, const BakedWorld *world, GHashTable *sheets, PackWorld *record)
{
    const Rect cells = world->map->cells;
    record->grid_x = cells.x * record->tile_width - world->canvas.x;
    record->grid_y = cells.y * record->tile_height - world->canvas.y;
    record->columns = cells.width;
    record->rows = cells.height;
    write_array(writer, &record->cell_offsets, world->logic->cell_offsets);

    Logic logic = {writer, world, sheets, property_table_new(writer->job)};
    writer_text(writer, &record->class_name, node_string(world->map->node, "class", ""));
    record->properties = property_table_add(&logic.properties, world->map->properties);
    write_tiles(&logic, record);
    write_objects(&logic, write_layers(&logic, &record->layers), record);
    write_solids(writer, &world->logic->solids, &record->solids);
    property_table_write(&logic.properties, writer, record);
}
