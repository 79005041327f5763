/* See probe_logic.h. Values come from the public calls; only names come from the records. */
#include "tests/tools/content/probe_logic.h"

#include "engine/world/world.h"
#include <glib.h>

/* Owners with more properties than this show only the first ones that they inherit. */
enum { MOST_PROPERTIES = 40, MOST_DEPTH = 8 };

typedef json_t *Describe(Properties properties, const char *name);

static json_t *as_text_and_int(Properties properties, const char *name)
{
    return json_pack("[si]", property_text(properties, name, "?"),
                     property_int(properties, name, -1));
}

static json_t *as_fixed_and_object(Properties properties, const char *name)
{
    const Object *object = property_object(properties, name);
    return json_pack("[is?]", property_fixed(properties, name, -1), object ? object->name : NULL);
}

static void add_properties(json_t *all, Properties properties, uint32_t number, const char *prefix,
                           Describe *describe, int depth);

static json_t *describe_items(Properties properties, const char *name, Describe *describe,
                              int depth)
{
    json_t *items = json_array();
    for (int i = 0; i < property_int(properties, name, 0); i++) {
        const Properties item = property_item(properties, name, i);
        json_t *members = json_object();
        if (property_item(item, "", 0).item)
            json_object_set_new(members, "", describe_items(item, "", describe, depth + 1));
        else if (item.count == 0)
            json_object_set_new(members, "", describe(item, ""));
        else
            add_properties(members, item, item.set, "", describe, depth + 1);
        json_array_append_new(items, members);
    }
    return items;
}

static void add_properties(json_t *all, Properties properties, uint32_t number, const char *prefix,
                           Describe *describe, int depth)
{
    const PackPropertySet *sets = pack_items(&properties.world->record->property_sets);
    const PackProperty *table = pack_items(&properties.world->record->property_table);
    for (; number > 0 && depth < MOST_DEPTH; number = sets[number - 1].inherited) {
        for (uint32_t i = 0; i < MIN(sets[number - 1].count, MOST_PROPERTIES); i++) {
            const PackProperty *property = &table[sets[number - 1].first + i];
            g_autofree char *name = g_strconcat(prefix, pack_text(&property->name), NULL);
            g_autofree char *inner = g_strconcat(name, ".", NULL);
            if (property_item(properties, name, 0).item)
                json_object_set_new(all, name, describe_items(properties, name, describe, depth));
            else if (property->members > 0)
                add_properties(all, properties, property->members, inner, describe, depth + 1);
            else
                json_object_set_new(all, name, describe(properties, name));
        }
    }
}

static json_t *describe_with(Properties properties, Describe *describe)
{
    json_t *all = json_object();
    add_properties(all, properties, properties.set, "", describe, 0);
    return all;
}

static json_t *describe_properties(Properties properties)
{
    return describe_with(properties, as_text_and_int);
}

static json_t *describe_tile(const Tile *tile)
{
    return !tile ? json_null()
                 : json_pack("{si ss so}", "id", tile->id, "class", tile->class_name, "properties",
                             describe_properties(tile->properties));
}

static json_t *describe_layer(const World *world, const Layer *layer)
{
    json_t *cells = json_array();
    for (int y = 0; layer->grid && y < world->record->rows; y++)
        for (int x = 0; x < world->record->columns; x++)
            json_array_append_new(cells, describe_tile(layer_tile(layer, (Point){x, y})));
    json_t *ids = json_array();
    for (const Object *object = NULL; (object = layer_next_object(layer, NULL, object));)
        json_array_append_new(ids, json_integer(object->id));
    const LayerInfo info = layer_info(layer);
    return json_pack("{ss ss s[ii] sb so so so si}", "name", info.name, "class", info.class_name,
                     "offset", info.offset.x, info.offset.y, "visible", info.visible, "properties",
                     describe_properties(layer_properties(layer)), "cells", cells, "objects", ids,
                     "plane", layer->record->plane);
}

static json_t *describe_object(const Object *object, const PackObject *record)
{
    static const char *const shapes[] = {"rectangle", "ellipse", "capsule", "polygon",
                                         "polyline",  "point",   "text",    "tile"};
    const Rect box = object->box;
    const Rect bounds = object->bounds;
    json_t *points = json_array();
    for (int i = 0; i < object->point_count; i++)
        json_array_append_new(points, json_pack("[ii]", object->points[i].x, object->points[i].y));
    json_t *result =
        json_pack("{si ss ss s[iiii] so si si si}", "id", object->id, "name", object->name, "class",
                  object->class_name, "box", box.x, box.y, box.width, box.height, "properties",
                  describe_properties(object->properties), "sheet", record->sheet, "frame",
                  object->frame, "flip", object->flip);
    json_object_update_new(
        result,
        json_pack("{ss sb ss s[iiii] si so ss? ss so so si}", "layer",
                  layer_info(object->layer).name, "visible", object->visible, "shape",
                  shapes[object->shape], "bounds", bounds.x, bounds.y, bounds.width, bounds.height,
                  "angle", object->angle, "tile", describe_tile(object->tile), "tileset",
                  object->tile ? object->tile->tileset->name : NULL, "text", object->text, "points",
                  points, "values", describe_with(object->properties, as_fixed_and_object),
                  "property_count", object->properties.count));
    return result;
}

void probe_logic(json_t *result, World *world)
{
    const PackWorld *record = world->record;
    json_t *layers[2] = {json_array(), json_array()};
    for (const Layer *layer = NULL; (layer = world_next_layer(world, NULL, layer));)
        json_array_append_new(layers[!layer->grid], describe_layer(world, layer));
    json_t *tilesets = json_array();
    for (uint32_t i = 0; i < record->tilesets.count; i++) {
        const TilesetInfo *set = &world->tilesets[i];
        set = *set->name ? world_tileset(world, set->name) : set;
        json_array_append_new(tilesets,
                              json_pack("{ss ss so}", "name", set->name, "class", set->class_name,
                                        "properties", describe_properties(set->properties)));
    }
    json_t *tiles = json_array();
    for (uint32_t i = 0; i < record->tiles.count; i++)
        json_array_append_new(tiles, describe_tile(&world->tiles[i]));
    json_t *objects = json_array();
    const PackObject *object_records = pack_items(&record->objects);
    for (uint32_t i = 0; i < record->objects.count; i++)
        json_array_append_new(objects, describe_object(&world->objects[i], &object_records[i]));
    json_object_update_new(result,
                           json_pack("{ss so so so so so so}", "class_name", world_class(world),
                                     "properties", describe_properties(world_properties(world)),
                                     "layers", layers[0], "other_layers", layers[1], "tilesets",
                                     tilesets, "tiles", tiles, "objects", objects));
}

static json_t *describe_pixels(const World *world, Rect area)
{
    g_autoptr(GString) pixels = g_string_new(NULL);
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            g_string_append_c(pixels, world_touches_solid(world, (Rect){x, y, 1, 1}) ? '1' : '0');
    return json_string(pixels->str);
}

/* ["mover", index, x, y, width, height, {options}] makes one, and ["step", index, x, y] gives it a
 * speed and a step. */
static Mover movers[SOLID_MOVERS_MAX + 1];

static void start_mover(World *world, Mover *mover, Rect box, const json_t *options)
{
    const char *layer = json_string_value(json_object_get(options, "layer"));
    mover_set_solid(mover, world, false);
    *mover = (Mover){.box = box,
                     .top_down = json_is_true(json_object_get(options, "top_down")),
                     .straight = json_is_true(json_object_get(options, "straight")),
                     .platform = json_is_true(json_object_get(options, "platform")),
                     .layer = layer ? world_layer(world, layer) : NULL};
    const json_t *names = json_object_get(options, "layers");
    for (size_t i = 0; i < json_array_size(names); i++)
        mover->ignores |=
            layer_mask(world_layer(world, json_string_value(json_array_get(names, i))));
    if (json_is_true(json_object_get(options, "only")))
        mover->ignores = ~mover->ignores;
    mover_set_solid(mover, world, json_is_true(json_object_get(options, "solid")));
}

static json_t *describe_move(Rect box, Blocked blocked)
{
    return json_pack("[iibbbb]", box.x, box.y, blocked.left, blocked.right, blocked.up,
                     blocked.down);
}

static json_t *make_call(World *world, const json_t *call)
{
    const char *verb = json_string_value(json_array_get(call, 0));
    const char *name = json_string_value(json_array_get(call, 1));
    int numbers[6];
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = (int)json_integer_value(json_array_get(call, i + 1));
    Rect box = {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (g_str_equal(verb, "move")) {
        const Blocked blocked = world_move(world, &box, (Point){numbers[4], numbers[5]});
        return describe_move(box, blocked);
    }
    if (g_str_equal(verb, "step")) {
        Mover *mover = &movers[numbers[0]];
        mover->speed = (Point){numbers[1], numbers[2]};
        const Blocked blocked = mover_step(mover, world);
        return describe_move(mover->box, blocked);
    }
    if (g_str_equal(verb, "touch"))
        return json_boolean(world_touches_solid(world, box));
    if (g_str_equal(verb, "pixels"))
        return describe_pixels(world, box);
    if (g_str_equal(verb, "solid"))
        layer_set_solid(world_layer(world, name), numbers[1]);
    else if (g_str_equal(verb, "object"))
        object_set_solid(world_object(world, name), numbers[1]);
    else if (g_str_equal(verb, "mover"))
        start_mover(world, &movers[numbers[0]],
                    (Rect){numbers[1], numbers[2], numbers[3], numbers[4]},
                    json_array_get(call, 6));
    else
        layer_set_tile(world_layer(world, name), (Point){numbers[1], numbers[2]},
                       world_tile(world, json_string_value(json_array_get(call, 4))));
    return json_null();
}

json_t *probe_calls(World *world, const char *path)
{
    json_t *calls = json_load_file(path, 0, NULL);
    g_assert(calls);
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(calls); i++)
        json_array_append_new(results, make_call(world, json_array_get(calls, i)));
    json_decref(calls);
    return results;
}
