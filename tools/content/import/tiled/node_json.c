/* Tiled's JSON, old and new, to the nodes that the same file would give as TMX. */
#include "tools/content/import/tiled/node.h"

#include <jansson.h>
#include <string.h>

static void convert(Node *node, json_t *object);

static Node *add(Node *parent, const char *name)
{
    return node_add(parent->document, parent, name);
}

static const char *string_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Does nothing unless the value is text, a number or a boolean. */
static void set(Node *node, const char *key, const json_t *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (json_is_string(value))
        node_set(node, key, json_string_value(value), -1);
    else if (json_is_boolean(value))
        node_set(node, key, json_is_true(value) ? "true" : "false", -1);
    else if (json_is_number(value))
        node_set(node, key,
                 g_ascii_formatd(number, sizeof number, "%.15g", json_number_value(value)), -1);
}

void node_set_members(Node *node, json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value)
        if (!g_str_equal(key, "data")) /* which may be a whole layer */
            set(node, key, value);
}

static void add_properties(Node *owner, json_t *properties, const json_t *types);

static Node *add_value(Node *parent, const char *element, const char *type, json_t *value);

/* A map spells one key `propertytype`, and a project `propertyType`. */
static Node *add_typed_value(Node *parent, const char *element, const json_t *item)
{
    Node *node =
        add_value(parent, element, string_at(item, "type"), json_object_get(item, "value"));
    set(node, "propertytype", json_object_get(item, "propertytype"));
    set(node, "propertytype", json_object_get(item, "propertyType"));
    return node;
}

static Node *add_value(Node *parent, const char *element, const char *type, json_t *value)
{
    Node *node = add(parent, element);
    node_set(node, "type", json_is_array(value) ? "list" : type, -1);
    set(node, "value", value);
    if (json_is_object(value))
        add_properties(node, value, NULL);
    size_t i = 0;
    json_t *item = NULL;
    json_array_foreach (value, i, item) {
        if (json_object_get(item, "value"))
            add_typed_value(node, "item", item);
        else
            add_value(node, "item", "", item);
    }
    return node;
}

/* A list since Tiled 1.2; before that, and for a class's members, a dictionary. */
static void add_properties(Node *owner, json_t *properties, const json_t *types)
{
    Node *list = add(owner, "properties");
    const char *name = NULL;
    size_t i = 0;
    json_t *item = NULL;
    json_object_foreach (properties, name, item)
        node_set(add_value(list, "property", string_at(types, name), item), "name", name, -1);
    json_array_foreach (properties, i, item)
        node_set(add_typed_value(list, "property", item), "name", string_at(item, "name"), -1);
}

static void set_tile_data(Node *node, const json_t *data)
{
    if (json_is_string(data)) {
        node->text = g_string_new(json_string_value(data));
        return;
    }
    node->gids = job_array(node->document->job, sizeof(uint32_t));
    g_array_set_size(node->gids, (guint)json_array_size(data));
    for (guint i = 0; i < node->gids->len; i++) {
        const json_t *item = json_array_get(data, i);
        const double gid = json_number_value(item);
        if (!json_is_number(item) || gid < 0 || gid > UINT32_MAX || gid != (uint32_t)gid) {
            NODE_FAIL(node, "item %u of the data is not a number from 0 to 4294967295", i + 1);
            return;
        }
        g_array_index(node->gids, uint32_t, i) = (uint32_t)gid;
    }
}

static void add_each(Node *parent, const char *name, json_t *items)
{
    size_t i = 0;
    json_t *item = NULL;
    json_array_foreach (items, i, item)
        convert(add(parent, name), item);
}

static void add_layer_data(Node *layer, json_t *object)
{
    Node *data = add(layer, "data");
    set(data, "encoding", json_object_get(object, "encoding"));
    set(data, "compression", json_object_get(object, "compression"));
    add_each(data, "chunk", json_object_get(object, "chunks"));
    if (json_object_get(object, "data"))
        set_tile_data(data, json_object_get(object, "data"));
}

static void add_layers(Node *parent, json_t *layers)
{
    size_t i = 0;
    json_t *object = NULL;
    json_array_foreach (layers, i, object) {
        static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group",
                                            NULL};
        const char *type = string_at(object, "type");
        const bool has_tiles = strcmp(type, "tilelayer") == 0;
        Node *layer = add(parent, has_tiles ? "layer" : type);
        convert(layer, object);
        if (!g_strv_contains(types, type))
            NODE_FAIL(layer, "a layer's type is \"%s\", which Tileboot does not know", type);
        if (has_tiles)
            add_layer_data(layer, object);
    }
}

/* Before Tiled 1.2, tiles and their properties were two dictionaries with the ids as keys. */
static void add_old_tiles(Node *tileset, json_t *object)
{
    const json_t *types = json_object_get(object, "tilepropertytypes");
    const char *id = NULL;
    json_t *item = NULL;
    json_object_foreach (json_object_get(object, "tiles"), id, item) {
        Node *tile = add(tileset, "tile");
        node_set(tile, "id", id, -1);
        convert(tile, item);
    }
    json_object_foreach (json_object_get(object, "tileproperties"), id, item) {
        Node *tile = add(tileset, "tile");
        node_set(tile, "id", id, -1);
        add_properties(tile, item, json_object_get(types, id));
    }
}

static void add_points(Node *shape, json_t *points)
{
    g_autoptr(GString) text = g_string_new(NULL);
    size_t i = 0;
    json_t *point = NULL;
    json_array_foreach (points, i, point) {
        for (const char *const *axis = (const char *[]){"x", "y", NULL}; *axis; axis++) {
            char number[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_dtostr(number, sizeof number, json_number_value(json_object_get(point, *axis)));
            g_string_append_printf(text, "%s%c", number, **axis == 'x' ? ',' : ' ');
        }
    }
    node_set(shape, "points", text->str, -1);
}

/* Members that say what shape an object has, and those of a project. False if it is neither. */
static bool convert_shape_or_class(Node *node, const char *key, json_t *value)
{
    static const char *const plain_shapes[] = {"ellipse", "capsule", "point", NULL};
    size_t i = 0;
    json_t *item = NULL;
    if (g_str_equal(key, "polygon") || g_str_equal(key, "polyline")) {
        add_points(add(node, key), value);
    } else if (g_strv_contains(plain_shapes, key) && json_is_true(value)) {
        add(node, key);
    } else if (g_str_equal(key, "text") && json_is_object(value)) {
        add(node, key)->text = g_string_new(string_at(value, "text"));
    } else if (g_str_equal(key, "propertyTypes")) {
        add_each(node, "propertytype", value);
    } else if (g_str_equal(key, "members")) {
        add_properties(node, value, NULL);
    } else if (g_str_equal(key, "useAs")) {
        Node *uses = add(node, key);
        json_array_foreach (value, i, item)
            node_set(uses, json_is_string(item) ? json_string_value(item) : "", "", -1);
    } else {
        return false;
    }
    return true;
}

static void convert_member(Node *node, json_t *object, const char *key, json_t *value)
{
    static const char *const children[] = {"tileoffset",  "tileset", "object",
                                           "objectgroup", "grid",    NULL};
    if (convert_shape_or_class(node, key, value))
        return;
    if (g_str_equal(key, "properties")) {
        add_properties(node, value, json_object_get(object, "propertytypes"));
    } else if (g_str_equal(key, "image")) {
        Node *image = add(node, "image");
        set(image, "source", value);
        set(image, "trans", json_object_get(object, "transparentcolor"));
    } else if (g_str_equal(key, "layers")) {
        add_layers(node, value);
    } else if (g_str_equal(key, "tilesets")) {
        add_each(node, "tileset", value);
    } else if (g_str_equal(key, "tiles")) {
        add_each(node, "tile", value);
    } else if (g_str_equal(key, "objects")) {
        add_each(node, "object", value);
    } else if (g_str_equal(key, "wangsets")) {
        add_each(add(node, key), "wangset", value);
    } else if (g_str_equal(key, "colors") && g_str_equal(node->name, "wangset")) {
        add_each(node, "wangcolor", value);
    } else if (g_str_equal(key, "animation")) {
        add_each(add(node, key), "frame", value);
    } else if (g_str_equal(key, "data") && g_str_equal(node->name, "chunk")) {
        set_tile_data(node, value);
    } else if (json_is_object(value) && g_strv_contains(children, key)) {
        convert(add(node, key), value);
    }
}

static void convert(Node *node, json_t *object)
{
    int depth = 1;
    for (const Node *above = node->parent; above; above = above->parent)
        depth++;
    if (depth > NODE_MAX_DEPTH)
        NODE_FAIL(node, "it is nested too deeply; the limit is %d", NODE_MAX_DEPTH);
    else if (!json_is_object(object))
        NODE_FAIL(node, "a %s is not a JSON object", node->name);
    if (!job_ok(node->document->job))
        return;

    node_set_members(node, object);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value)
        convert_member(node, object, key, value);
    if (g_str_equal(node->name, "tileset"))
        add_old_tiles(node, object);
}

static bool is_sprite_sheet(const json_t *root)
{
    json_t *frames = json_object_get(root, "frames");
    const json_t *first = json_is_array(frames) ? json_array_get(frames, 0)
                                                : json_object_iter_value(json_object_iter(frames));
    return (frames && json_object_get(root, "meta")) || json_object_get(first, "frame") ||
           json_object_get(json_array_get(json_object_get(root, "textures"), 0), "frames");
}

/* Old files do not say what they are. */
static const char *root_name(const json_t *root)
{
    if (json_object_get(root, "layers"))
        return "map";
    if (json_object_get(root, "object"))
        return "template";
    if (json_object_get(root, "tilewidth"))
        return "tileset";
    if (json_object_get(root, "maps") || json_object_get(root, "patterns"))
        return "world";
    if (is_sprite_sheet(root))
        return NODE_SPRITE_SHEET;
    return *string_at(root, "type") ? string_at(root, "type") : "JSON object";
}

/* NULL unless it is another editor's. Ogmo's early files lack their version, but not `_eid`. */
static const char *foreign_root_name(const json_t *root)
{
    const json_t *first_layer = json_array_get(json_object_get(root, "layers"), 0);
    if (json_object_get(root, "ogmoVersion") || json_object_get(root, "levelPaths") ||
        json_object_get(first_layer, "_eid"))
        return NODE_OGMO;
    if (json_object_get(root, "layerInstances") ||
        (json_object_get(root, "jsonVersion") && json_object_get(root, "defs")))
        return NODE_LDTK;
    return NULL;
}

Node *node_parse_json(Document *document, const char *text, size_t size)
{
    json_error_t error;
    json_t *json = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, &error);
    if (!json) {
        job_fail(document->job, job_printf(document->job, "%s:%d", document->path, error.line),
                 "broken JSON: %s", error.text);
        return NULL;
    }
    const char *foreign = foreign_root_name(json);
    Node *root = node_add(document, NULL, foreign ? foreign : root_name(json));
    if (!foreign)
        convert(root, json);
    json_decref(json);
    return root;
}
