/* A map's header and its tree of layers. */
#include "tools/content/import/tiled/map.h"

#include "formats/pack.h"
#include "tools/content/import/tiled/project.h"

enum { MAX_PARALLAX = PACK_MAX_PARALLAX >> 16 };

static uint32_t multiply_colours(uint32_t a, uint32_t b)
{
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const uint32_t levels = (a >> shift & UINT8_MAX) * (b >> shift & UINT8_MAX);
        product |= (levels + UINT8_MAX / 2) / UINT8_MAX << shift;
    }
    return product;
}

double map_pixels(const Node *node, const char *key, double fallback)
{
    return node_number(node, key, fallback, -MAP_MAX_PIXELS, MAP_MAX_PIXELS);
}

static LayerStyle read_style(const Node *node, LayerStyle style)
{
    /* Before Tiled 0.15, an image layer's offset was its x and y. */
    const bool old = g_str_equal(node->name, "imagelayer") && !node_string(node, "offsetx", NULL) &&
                     !node_string(node, "offsety", NULL);
    style.offset.x += map_pixels(node, old ? "x" : "offsetx", 0);
    style.offset.y += map_pixels(node, old ? "y" : "offsety", 0);
    style.parallax.x *= node_number(node, "parallaxx", 1, -MAX_PARALLAX, MAX_PARALLAX);
    style.parallax.y *= node_number(node, "parallaxy", 1, -MAX_PARALLAX, MAX_PARALLAX);
    style.opacity *= node_number(node, "opacity", 1, 0, 1);
    style.tint = multiply_colours(style.tint, node_colour(node, "tintcolor", ARGB_WHITE));
    style.visible &= node_bool(node, "visible", true);
    style.properties = properties_merge(node->document->job, properties_with_class(node, "layer"),
                                        style.properties);
    if (MAX(ABS(style.offset.x), ABS(style.offset.y)) > MAP_MAX_PIXELS ||
        MAX(ABS(style.parallax.x), ABS(style.parallax.y)) > MAX_PARALLAX)
        NODE_FAIL(node, "with its groups', the offset passes %d or the parallax factor passes %d",
                  MAP_MAX_PIXELS, MAX_PARALLAX);
    return style;
}

static BlendMode read_mode(const Node *node)
{
    static const char *const modes[] = {"normal",     "add",        "multiply",   "screen",
                                        "overlay",    "darken",     "lighten",    "color-dodge",
                                        "color-burn", "hard-light", "soft-light", "difference",
                                        "exclusion",  NULL};
    return (BlendMode)node_choice(node, "mode", modes);
}

static TiledLayer *add_layer(TiledMap *map, const Node *node, LayerKind kind, LayerStyle inherited)
{
    TiledLayer *layer = JOB_NEW(node->document->job, TiledLayer, 1);
    *layer = (TiledLayer){.node = node, .kind = kind, .style = read_style(node, inherited)};
    layer->mode = read_mode(node);
    if (kind == LAYER_TILES)
        layer->unknown_gids = job_table(node->document->job, NULL, NULL);
    g_ptr_array_add(map->layers, layer);
    return layer;
}

static void read_image_layer(TiledLayer *layer)
{
    const Node *image = node_child(layer->node, "image");
    layer->image = image_node_is_set(image) ? image : NULL;
    layer->repeats_x = node_bool(layer->node, "repeatx", false);
    layer->repeats_y = node_bool(layer->node, "repeaty", false);
}

static void read_layers(TiledMap *map, const Node *parent, LayerStyle style)
{
    NODE_FOR_EACH (node, parent, NULL) {
        if (g_str_equal(node->name, "group"))
            read_layers(map, node, read_style(node, style));
        else if (g_str_equal(node->name, "layer"))
            map_read_tiles(map, add_layer(map, node, LAYER_TILES, style));
        else if (g_str_equal(node->name, "objectgroup"))
            map_read_objects(map, add_layer(map, node, LAYER_OBJECTS, style));
        else if (g_str_equal(node->name, "imagelayer"))
            read_image_layer(add_layer(map, node, LAYER_IMAGE, style));
    }
}

static void read_grid(TiledMap *map, const Node *node)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered",
                                               "hexagonal",  "oblique",   NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const parities[] = {"odd", "even", NULL};

    map->orientation = (Orientation)node_choice(node, "orientation", orientations);
    if (map->orientation == ORIENTATION_OBLIQUE) {
        map->skew.x = node_int(node, "skewx", 0, -PACK_MAX_IMAGE_SIDE, PACK_MAX_IMAGE_SIDE);
        map->skew.y = node_int(node, "skewy", 0, -PACK_MAX_IMAGE_SIDE, PACK_MAX_IMAGE_SIDE);
        if (map->skew.x == 0 && map->skew.y == 0)
            map->orientation = ORIENTATION_ORTHOGONAL;
    }
    map->infinite = node_bool(node, "infinite", false);
    map->size.width = node_int(node, "width", 0, !map->infinite, MAP_MAX_PIXELS);
    map->size.height = node_int(node, "height", 0, !map->infinite, MAP_MAX_PIXELS);
    const int least = map_has_rows(map) ? 1 : 2;
    map->tile_size.width = node_int(node, "tilewidth", 0, least, PACK_MAX_IMAGE_SIDE);
    map->tile_size.height = node_int(node, "tileheight", 0, least, PACK_MAX_IMAGE_SIDE);
    const int order = node_choice(node, "renderorder", orders);
    map->draws_leftwards = order % 2 == 1;
    map->draws_upwards = order / 2 == 1;
    if (map->orientation == ORIENTATION_HEXAGONAL)
        map->hex_side = node_int(node, "hexsidelength", 0, 0, PACK_MAX_IMAGE_SIDE);
    map->staggers_x = node_choice(node, "staggeraxis", axes) == 1;
    map->staggers_even = node_choice(node, "staggerindex", parities) == 1;
}

static bool is_in_reach(const TiledMap *map, Rect cells)
{
    const int64_t across = MAX(ABS(cells.x), ABS(cells.x + cells.width));
    const int64_t down = MAX(ABS(cells.y), ABS(cells.y + cells.height));
    const int64_t side = MAX(map->tile_size.width, map->tile_size.height) + map->hex_side +
                         MAX(ABS(map->skew.x), ABS(map->skew.y));
    return MAX(across, down) * side <= MAP_MAX_PIXELS;
}

static void settle_cells(TiledMap *map)
{
    const Rect declared = rect_at((Point){0, 0}, map->size);
    Rect used = {0};
    for (guint i = 0; i < map->layers->len; i++)
        used = rect_union(used, ((const TiledLayer *)map->layers->pdata[i])->cells);
    map->cells = !map->infinite ? declared : rect_is_empty(used) ? (Rect){0, 0, 1, 1} : used;
    if (!is_in_reach(map, rect_union(declared, used)))
        NODE_FAIL(map->node, "too large: the limit is %d pixels from the map's origin",
                  MAP_MAX_PIXELS);
}

TiledMap *map_read(const Node *node)
{
    Job *job = node->document->job;
    TiledMap *map = JOB_NEW(job, TiledMap, 1);
    map->node = node;
    read_grid(map, node);
    map->background = node_colour(node, "backgroundcolor", 0) | ARGB_OPAQUE;
    map->parallax_origin.x = map_pixels(node, "parallaxoriginx", 0);
    map->parallax_origin.y = map_pixels(node, "parallaxoriginy", 0);
    project_enter(node);
    map->properties = properties_with_class(node, "map");
    map->tilesets = tileset_uses(node);
    map->layers = job_list(job);
    read_layers(
        map, node,
        (LayerStyle){.parallax = {1, 1}, .opacity = 1, .tint = ARGB_WHITE, .visible = true});
    settle_cells(map);
    return job_ok(job) ? map : NULL;
}

const TiledTile *map_tile(const TiledMap *map, const TiledLayer *layer, uint32_t gid, Point cell)
{
    const TiledTile *tile = tileset_find_gid(map->tilesets, gid);
    const uint32_t id = gid & ~GID_FLAGS;
    Job *job = layer->node->document->job;
    if (!tile && g_hash_table_add(layer->unknown_gids, GUINT_TO_POINTER(id)) &&
        job_spend(job, layer->node->document->path, LIMIT_NODES, 1))
        job_note(job,
                 job_printf(job, "%s: tile id %u, first at column %d, row %d",
                            node_place(layer->node), id, cell.x, cell.y),
                 "it is in no tileset, and is left out");
    return tile;
}
