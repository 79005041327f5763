/* Notes in the report where a map seems to mean something that a game will not get. Properties that
 * are misspelt or misplaced are noted as they are read: see import/tiled/flags.h. */
#include "tools/content/bake/logic.h"

typedef struct {
    const BakedWorld *world;
    GHashTable *used, *stopping; /* sets of TiledTile: on the map; solid or a platform somewhere */
    GHashTable *ids;             /* of the objects */
    bool anything_stops;
} Survey;

static void survey_tile(Survey *survey, const BakedTile *baked, bool is_made_to_stop)
{
    g_hash_table_add(survey->used, (void *)baked->tile);
    if (baked->stops || is_made_to_stop)
        g_hash_table_add(survey->stopping, (void *)baked->tile);
}

static void survey_cells(Survey *survey, const BakedLayer *layer)
{
    const GArray *tiles = survey->world->logic->tiles;
    bool *seen = g_new0(bool, tiles->len + 1);
    for (size_t i = 0; i < survey->world->logic->cell_count; i++)
        seen[layer->grid[i]] = true;
    for (guint i = 0; i < tiles->len; i++) {
        const BakedTile *baked = &g_array_index(tiles, BakedTile, i);
        if (!seen[i + 1])
            continue;
        survey_tile(survey, baked, solids_kind(layer->layer->style.properties));
        if (properties_is_cleared(baked->tile->properties, "solid") &&
            solids_kind(layer->layer->style.properties) & SHAPE_SOLID)
            NODE_NOTE(properties_find(baked->tile->properties, "solid")->node,
                      "it is false, but the tile is solid on the solid layer \"%s\"",
                      node_string(layer->layer->node, "name", ""));
    }
    g_free(seen);
}

static void survey_object(Survey *survey, const TiledLayer *layer, const TiledObject *object)
{
    const BakedLogic *logic = survey->world->logic;
    g_hash_table_add(survey->ids, GINT_TO_POINTER(object->id));
    const unsigned kind = solids_kind(object->properties) | solids_kind(layer->style.properties);
    if (object_is_sprite(layer, object) && kind)
        NODE_NOTE(
            object->node,
            "it stops no box: it is a sprite, which the game may move. See object_set_solid()");
    else if (!map_object_has_extent(object) && kind)
        NODE_NOTE(object->node, "it stops no box: it is text, or has no size");
    if (!object->tile && properties_flag(object->properties, "sprite", false))
        NODE_NOTE(object->node, "it is not a sprite, since it is not a tile object");
    if (!solids_can_stop(layer, object))
        return;
    const guint number =
        GPOINTER_TO_UINT(g_hash_table_lookup(logic->tile_numbers[0], object->tile));
    if (number > 0)
        survey_tile(survey, &g_array_index(logic->tiles, BakedTile, number - 1), kind);
}

static void survey_layer(Survey *survey, const BakedLayer *baked)
{
    const TiledLayer *layer = baked->layer;
    const bool stops = layer->kind != LAYER_IMAGE && (solids_kind(layer->style.properties) ||
                                                      !(baked->flags & PACK_LAYER_PASSABLE));
    survey->anything_stops |= stops;
    if (stops && (layer->style.parallax.x != 1 || layer->style.parallax.y != 1) &&
        !layer->node->document->job->request->flat)
        NODE_NOTE(layer->node, "it has parallax, but stops a box where it would be without");
    if (baked->grid)
        survey_cells(survey, baked);
    for (guint i = 0; layer->objects && i < layer->objects->len; i++)
        survey_object(survey, layer, &g_array_index(layer->objects, TiledObject, i));
}

/* What other engines and their tutorials call `solid`. */
static bool suggests_solid(const char *name)
{
    static const char *const words[] = {"solid",      "solids",    "collide",    "collides",
                                        "collider",   "colliders", "collidable", "collision",
                                        "collisions", "blocked",   "blocking",   NULL};
    g_autofree char *word = g_ascii_strdown(name, -1);
    return g_strv_contains(words, word);
}

static void note_other_words(PropertySet properties, const Node *layer)
{
    if (layer && suggests_solid(node_string(layer, "name", "")))
        NODE_NOTE(layer,
                  "nothing in the map is solid; give this layer the bool property \"solid\", or "
                  "write @solid=LAYER after the map's name");
    for (; properties; properties = properties->inherited) {
        for (const Property *own = properties->own; own < properties->own + properties->count;
             own++)
            if (own->number != 0 && suggests_solid(own->name) &&
                g_ascii_strcasecmp(own->name, "solid") != 0)
                NODE_NOTE(own->node, "nothing in the map is solid; the name that Tileboot knows "
                                     "is \"solid\"");
    }
}

static void note_tiles(const Survey *survey)
{
    const GArray *tiles = survey->world->logic->tiles;
    for (guint i = 0; i < tiles->len; i++) {
        const BakedTile *baked = &g_array_index(tiles, BakedTile, i);
        const TiledTile *tile = baked->tile;
        if (baked->unflipped || !g_hash_table_contains(survey->used, tile))
            continue;
        if (map_tile_shapes(tile) && !g_hash_table_contains(survey->stopping, tile))
            NODE_NOTE(tile->collision->parent,
                      "it has collision shapes, but nothing makes them solid; give the tile or "
                      "its layer the bool property \"solid\"");
        if (!survey->anything_stops)
            note_other_words(tile->properties, NULL);
    }
}

static void note_lost_objects(const Survey *survey, const Node *parent)
{
    NODE_FOR_EACH (node, parent, NULL) {
        const bool is_value =
            g_str_equal(node->name, "property") || g_str_equal(node->name, "item");
        if (is_value && g_str_equal(node_string(node, "type", ""), "object")) {
            const gint64 id = g_ascii_strtoll(node_string(node, "value", "0"), NULL, 10);
            if (id != 0 && !g_hash_table_contains(survey->ids, GINT_TO_POINTER(id)))
                NODE_NOTE(node, "it refers to an object that is not in the map");
        }
        note_lost_objects(survey, node);
    }
}

static void note_terrains(const Node *parent)
{
    NODE_FOR_EACH (node, parent, NULL) {
        if (node_child(node_child(node, "properties"), "property"))
            NODE_NOTE(node, "a game does not get terrains; give the properties to the tiles");
        else
            note_terrains(node);
    }
}

static void note_foreground(const TiledMap *map)
{
    bool has_begun = false;
    for (guint i = 0; i < map->layers->len; i++) {
        const TiledLayer *layer = map->layers->pdata[i];
        if (has_begun && layer->kind != LAYER_OBJECTS &&
            properties_is_cleared(layer->style.properties, "foreground"))
            NODE_NOTE(layer->node, "it is in the foreground, since a layer below it is");
        has_begun |= properties_flag(layer->style.properties, "foreground", false);
    }
}

void notes_on_logic(const BakedWorld *world)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stopping = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    Survey survey = {world, used, stopping, ids, false};
    const GArray *layers = world->logic->layers;
    for (guint i = 0; i < layers->len; i++)
        survey_layer(&survey, &g_array_index(layers, BakedLayer, i));
    for (guint i = 0; !survey.anything_stops && i < layers->len; i++) {
        const TiledLayer *layer = g_array_index(layers, BakedLayer, i).layer;
        note_other_words(layer->style.properties, layer->node);
    }
    note_tiles(&survey);
    for (guint i = 0; i < world->map->tilesets->len; i++) {
        const Tileset *tileset = g_array_index(world->map->tilesets, TilesetUse, i).tileset;
        note_terrains(tileset ? node_child(tileset->node, "wangsets") : NULL);
    }
    note_foreground(world->map);
    note_lost_objects(&survey, world->map->node);
}
