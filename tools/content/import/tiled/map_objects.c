/* An object layer's objects, with what they inherit from templates and tiles. */
#include "tools/content/import/tiled/map.h"

#include <float.h>
#include <string.h>

static void read_points(TiledObject *object, const Node *shape)
{
    Vector least = {DBL_MAX, DBL_MAX};
    Vector most = {-DBL_MAX, -DBL_MAX};
    GArray *points = job_array(shape->document->job, sizeof(Vector));
    const char *text = node_string(shape, "points", "");
    for (char *end = NULL; text[strspn(text, " \t\r\n")]; text = end) {
        Vector point = {g_ascii_strtod(text, &end), 0};
        const char *second = end > text && *end == ',' ? end + 1 : NULL;
        if (second)
            point.y = g_ascii_strtod(second, &end);
        if (!second || end == second)
            NODE_FAIL(shape, "point %u is not two numbers with a comma between", points->len + 1);
        else if (!(ABS(point.x) <= MAP_MAX_PIXELS && ABS(point.y) <= MAP_MAX_PIXELS))
            NODE_FAIL(shape, "a point is more than %d pixels away", MAP_MAX_PIXELS);
        if (!job_ok(shape->document->job))
            break;
        g_array_append_val(points, point);
        least = (Vector){MIN(least.x, point.x), MIN(least.y, point.y)};
        most = (Vector){MAX(most.x, point.x), MAX(most.y, point.y)};
    }
    object->points = points;
    if (points->len > 0)
        object->size = (Vector){most.x - least.x, most.y - least.y};
    else
        object->shape = OBJECT_POINT;
}

static void read_shape(TiledObject *object, const Node *node)
{
    static const char *const elements[] = {
        [OBJECT_ELLIPSE] = "ellipse",   [OBJECT_CAPSULE] = "capsule", [OBJECT_POLYGON] = "polygon",
        [OBJECT_POLYLINE] = "polyline", [OBJECT_POINT] = "point",     [OBJECT_TEXT] = "text"};
    for (ObjectShape shape = OBJECT_ELLIPSE; shape <= OBJECT_TEXT; shape++) {
        const Node *child = node_child(node, elements[shape]);
        if (!child)
            continue;
        object->shape = shape;
        object->text = shape == OBJECT_TEXT && child->text ? child->text->str : "";
        if (shape == OBJECT_POLYGON || shape == OBJECT_POLYLINE)
            read_points(object, child);
    }
}

/* Reads the node's attributes over what the object has from its template. */
static void read_over(TiledObject *object, const Node *node, const GArray *tilesets)
{
    object->node = node;
    object->id = node_int(node, "id", 0, 0, INT32_MAX);
    object->name = node_string(node, "name", object->name);
    object->class_name = properties_class(node, object->class_name);
    object->properties = properties_read(node, object->properties);
    object->position.x = map_pixels(node, "x", 0);
    object->position.y = map_pixels(node, "y", 0);
    object->size.x = map_pixels(node, "width", object->size.x);
    object->size.y = map_pixels(node, "height", object->size.y);
    object->degrees = node_number(node, "rotation", object->degrees, -INT32_MAX, INT32_MAX);
    object->opacity = node_number(node, "opacity", object->opacity, 0, 1);
    object->visible = node_bool(node, "visible", object->visible);
    read_shape(object, node);

    const uint32_t gid = (uint32_t)node_number(node, "gid", 0, 0, UINT32_MAX);
    if ((gid & ~GID_FLAGS) == 0)
        return;
    object->flags = gid & GID_FLAGS;
    object->tile = tileset_find_gid(tilesets, gid);
    object->unknown_gid = object->tile ? 0 : gid & ~GID_FLAGS;
}

static const TiledObject *read_template(const Node *instance)
{
    static const TiledObject plain = {
        .name = "", .class_name = "", .text = "", .opacity = 1, .visible = true};
    Job *job = instance->document->job;
    const char *path = node_path(instance, "template");
    if (!path)
        return &plain;
    TiledObject *object = g_hash_table_lookup(job->templates, path);
    if (object)
        return object;

    const Node *root = node_load(instance, path, "template");
    const Node *node = node_child(root, "object");
    if (!node) {
        NODE_FAIL(instance, "the template %s has no object", path);
        return &plain;
    }
    object = JOB_NEW(job, TiledObject, 1);
    *object = plain;
    read_over(object, node, tileset_uses(root));
    g_hash_table_insert(job->templates, (void *)path, object);
    return object;
}

static void inherit_from_tile(TiledObject *object)
{
    const TiledTile *tile = object->tile;
    object->shape = OBJECT_TILE;
    object->properties =
        properties_merge(object->node->document->job, object->properties, tile->own_properties);
    if (object->size.x == 0)
        object->size.x = tile->area.width;
    if (object->size.y == 0)
        object->size.y = tile->area.height;
}

/* An object with no class of its own has its tile's, which may be for objects, for tiles or both.
 */
static void inherit_from_class(TiledObject *object)
{
    const bool is_of_tile = !*object->class_name && object->tile;
    if (is_of_tile)
        object->class_name = object->tile->class_name;
    const PropertySet defaults = properties_of_class(object->node, object->class_name,
                                                     is_of_tile ? "tile object" : "object");
    object->properties =
        properties_merge(object->node->document->job, object->properties, defaults);
}

static TiledObject read_object(const Node *node, const GArray *tilesets)
{
    TiledObject object = *read_template(node);
    read_over(&object, node, tilesets);
    if (object.unknown_gid)
        NODE_NOTE(node, "its tile id %u is in no tileset, so it is left as a plain rectangle",
                  object.unknown_gid);
    if (object.tile)
        inherit_from_tile(&object);
    inherit_from_class(&object);
    return object;
}

bool map_object_has_extent(const TiledObject *object)
{
    return object->shape != OBJECT_POINT && object->shape != OBJECT_TEXT &&
           (object->size.x != 0 || object->size.y != 0);
}

const GArray *map_tile_shapes(const TiledTile *tile)
{
    if (tile->collision && !tile->shapes) {
        TiledTile *own = g_hash_table_lookup(tile->tileset->tiles, GINT_TO_POINTER(tile->id));
        own->shapes = job_array(tile->collision->document->job, sizeof(TiledObject));
        g_autoptr(GArray) no_tilesets = g_array_new(false, false, sizeof(TilesetUse));
        NODE_FOR_EACH (node, tile->collision, "object") {
            const TiledObject object = read_object(node, no_tilesets);
            if (map_object_has_extent(&object))
                g_array_append_val(own->shapes, object);
        }
    }
    return tile->shapes && tile->shapes->len > 0 ? tile->shapes : NULL;
}

void map_read_objects(const TiledMap *map, TiledLayer *layer)
{
    static const char *const orders[] = {"topdown", "index", NULL};
    layer->sorts_by_y = node_choice(layer->node, "draworder", orders) == 0;
    layer->objects = job_array(layer->node->document->job, sizeof(TiledObject));
    NODE_FOR_EACH (node, layer->node, "object") {
        const TiledObject object = read_object(node, map->tilesets);
        g_array_append_val(layer->objects, object);
    }
}
