/* The checks of pack_logic.h's records. */
#include "formats/check_world.h"
#include "formats/pack_logic.h"
#include <tileboot/world.h>

static bool is_range(uint32_t first, uint32_t count, const PackList *table)
{
    return (uint64_t)first + count <= table->count;
}

static bool is_set(const PackWorld *world, uint32_t number)
{
    return number <= world->property_sets.count;
}

static bool is_property(const Pack *pack, const void *item, const void *owner)
{
    const PackProperty *property = item;
    return is_text(pack, &property->name) && is_text(pack, &property->text) &&
           is_set(owner, property->members);
}

static bool is_property_set(const Pack *pack, const void *item, const void *owner)
{
    const PackPropertySet *set = item;
    const PackWorld *world = owner;
    const PackPropertySet *first = pack_items(&world->property_sets);
    (void)pack;
    return is_range(set->first, set->count, &world->property_table) &&
           set->inherited <= (uint32_t)(set - first);
}

static bool is_tileset(const Pack *pack, const void *item, const void *owner)
{
    const PackTileset *tileset = item;
    return is_text(pack, &tileset->name) && is_text(pack, &tileset->class_name) &&
           is_set(owner, tileset->properties);
}

static bool is_tile(const Pack *pack, const void *item, const void *owner)
{
    const PackTile *tile = item;
    const PackWorld *world = owner;
    const PackSolids *solids = pack_items(&world->solids);
    return is_text(pack, &tile->class_name) && is_set(world, tile->properties) &&
           tile->tileset <= world->tilesets.count && tile->unflipped <= world->tiles.count &&
           (tile->shape_count == 0 ||
            (world->solids.count > 0 &&
             is_range(tile->first_shape, tile->shape_count, &solids->shapes)));
}

static bool has_own_plane(const Pack *pack, const PackLayer *layer, const PackWorld *world)
{
    if ((uint32_t)layer->plane >= world->planes.count)
        return false;
    const PackPlane *plane = (const PackPlane *)pack_items(&world->planes) + layer->plane;
    return !(plane->flags & (PACK_PLANE_REPEATS_X | PACK_PLANE_REPEATS_Y)) &&
           world->cell_offsets.count == 0 && plane->columns == world->columns &&
           plane->rows == world->rows && layer->grid.count == plane->grid.count &&
           are_ids(pack, &layer->tile_cells, world->tiles.count, highest_id(plane));
}

static bool are_cell_offsets(const Pack *pack, const PackWorld *world)
{
    const PackList *offsets = &world->cell_offsets;
    return (offsets->count == 0 || offsets->count == (int64_t)world->columns + world->rows) &&
           HOLDS(pack, offsets, uint32_t);
}

static int64_t grid_size(const PackWorld *world)
{
    if (world->cell_offsets.count == 0)
        return (int64_t)world->columns * world->rows;
    const uint32_t *offsets = pack_items(&world->cell_offsets);
    uint32_t highest[2] = {0, 0}; /* of the columns, and of the rows */
    for (uint32_t i = 0; i < world->cell_offsets.count; i++) {
        uint32_t *most = &highest[i >= (uint32_t)world->columns];
        *most = offsets[i] > *most ? offsets[i] : *most;
    }
    return (int64_t)highest[0] + highest[1] + 1;
}

static bool is_layer(const Pack *pack, const void *item, const void *owner)
{
    const PackLayer *layer = item;
    const PackWorld *world = owner;
    const int64_t cells = layer->grid.count > 0 ? grid_size(world) : 0;
    return is_text(pack, &layer->name) && is_text(pack, &layer->class_name) &&
           is_set(world, layer->properties) && is_position(layer->offset.x, layer->offset.y) &&
           is_range(layer->first_object, layer->object_count, &world->objects) &&
           are_ids(pack, &layer->grid, cells, world->tiles.count) &&
           (layer->plane == PACK_NONE || has_own_plane(pack, layer, world));
}

static bool is_object(const Pack *pack, const void *item, const void *owner)
{
    const PackObject *object = item;
    const PackWorld *world = owner;
    return is_text(pack, &object->name) && is_text(pack, &object->class_name) &&
           is_text(pack, &object->text) && HOLDS(pack, &object->points, Point) &&
           is_set(world, object->properties) && object->flip <= FLIP_BOTH &&
           object->shape <= OBJECT_TILE && object->tile <= world->tiles.count &&
           (object->sheet == PACK_NONE || is_sheet_frame(pack, object->sheet, object->frame));
}

static bool are_below(const Pack *pack, const PackList *list, uint32_t limit)
{
    if (!HOLDS(pack, list, uint32_t))
        return false;
    const uint32_t *indices = pack_items(list);
    for (uint32_t i = 0; i < list->count; i++)
        if (indices[i] >= limit)
            return false;
    return true;
}

static bool are_edges(const Edges *edges)
{
    return is_position(edges->left, edges->top) && is_position(edges->right, edges->bottom);
}

static bool is_collision_rect(const Pack *pack, const void *item, const void *owner)
{
    (void)pack;
    (void)owner;
    return are_edges(item);
}

static bool is_shape(const Pack *pack, const void *item, const void *owner)
{
    const PackShape *shape = item;
    const PackWorld *world = owner;
    const PackSolids *solids = pack_items(&world->solids);
    (void)pack;
    return are_edges(&shape->bounds) && (shape->layer == 0 || shape->layer < world->layers.count) &&
           shape->object <= world->objects.count &&
           is_range(shape->first_rect, shape->rect_count, &solids->rects);
}

static bool is_stride(Point step, int32_t cells)
{
    const int64_t pairs = cells / 2 + 1;
    return is_position(step.x, step.y) &&
           within(pairs * step.x, -PACK_MAX_COORDINATE, PACK_MAX_COORDINATE) &&
           within(pairs * step.y, -PACK_MAX_COORDINATE, PACK_MAX_COORDINATE);
}

static bool is_slant(const Pack *pack, const void *item, const void *owner)
{
    const PackSlant *slant = item;
    const PackWorld *world = owner;
    (void)pack;
    for (int i = 0; i < 4; i++)
        if (!is_position(slant->corners[i].x, slant->corners[i].y))
            return false;
    return is_stride(slant->across, world->columns) && is_stride(slant->down, world->rows);
}

static bool are_buckets(const Pack *pack, const PackBuckets *buckets, uint32_t shape_count)
{
    return buckets->shift < 31 &&
           (uint64_t)buckets->column_bits + buckets->row_bits <= PACK_MAX_BUCKET_BITS &&
           buckets->starts.count == (1U << (buckets->column_bits + buckets->row_bits)) + 1 &&
           are_below(pack, &buckets->shapes, shape_count) &&
           are_below(pack, &buckets->starts, buckets->shapes.count + 1);
}

static bool are_solids(const Pack *pack, const void *item, const void *owner)
{
    const PackSolids *solids = item;
    return are_edges(&solids->reach) &&
           ALL(pack, &solids->rects, Edges, is_collision_rect, owner) &&
           ALL(pack, &solids->shapes, PackShape, is_shape, owner) &&
           ALL(pack, &solids->slant, PackSlant, is_slant, owner) &&
           are_buckets(pack, &solids->buckets, solids->shapes.count);
}

/* In an order that checks each list before the records that refer to it. */
bool pack_logic_is_valid(const Pack *pack, const PackWorld *world)
{
    return is_text(pack, &world->class_name) && is_set(world, world->properties) &&
           ALL(pack, &world->property_table, PackProperty, is_property, world) &&
           ALL(pack, &world->property_sets, PackPropertySet, is_property_set, world) &&
           world->solids.count <= 1 && ALL(pack, &world->solids, PackSolids, are_solids, world) &&
           ALL(pack, &world->tilesets, PackTileset, is_tileset, world) &&
           world->tiles.count <= PACK_MAX_ID &&
           ALL(pack, &world->tiles, PackTile, is_tile, world) && are_cell_offsets(pack, world) &&
           ALL(pack, &world->layers, PackLayer, is_layer, world) &&
           ALL(pack, &world->objects, PackObject, is_object, world) &&
           are_below(pack, &world->objects_by_id, world->objects.count);
}
