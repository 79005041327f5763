/* See tileset.h. */
#include "tools/content/import/tiled/tileset.h"

#include "formats/pack.h"
#include "tools/content/import/tiled/project.h"

enum { MAX_TILE_ID = ~GID_FLAGS - 1 };

static TiledTile *find_or_add_tile(Tileset *tileset, int id)
{
    TiledTile *tile = g_hash_table_lookup(tileset->tiles, GINT_TO_POINTER(id));
    if (!tile) {
        tile = JOB_NEW(tileset->node->document->job, TiledTile, 1);
        *tile = (TiledTile){.tileset = tileset, .id = id, .class_name = ""};
        g_hash_table_insert(tileset->tiles, GINT_TO_POINTER(id), tile);
    }
    return tile;
}

static void read_logic(TiledTile *tile, const Node *node)
{
    /* Before Tiled 1.1 the group of collision shapes had properties. They are now the tile's. */
    const Node *collision = node_child(node, "objectgroup");
    tile->collision = collision ? collision : tile->collision;
    tile->own_properties = properties_read(node, properties_read(collision, tile->own_properties));
    tile->properties = properties_merge(node->document->job, tile->own_properties,
                                        properties_of_class(node, tile->class_name, "tile"));
}

static bool is_in_grid(const Tileset *tileset, int id)
{
    return tileset->columns > 0 && id / tileset->columns < tileset->rows;
}

/* Tiled keeps a frame whose tile has gone, as when the tileset's image has shrunk. */
static void add_step(TiledTile *tile, const Node *node, TileStep step)
{
    const TiledTile *shown =
        g_hash_table_lookup(tile->tileset->tiles, GINT_TO_POINTER(step.tile_id));
    if (!is_in_grid(tile->tileset, step.tile_id) && !(shown && shown->node)) {
        NODE_NOTE(node, "its animation shows tile %d, which does not exist: that frame is left out",
                  step.tile_id);
        return;
    }
    if (!tile->steps)
        tile->steps = job_array(tile->tileset->node->document->job, sizeof step);
    g_array_append_val(tile->steps, step);
}

static const Property *numbered_property(const TiledTile *tile, const char *stem, int number)
{
    g_autofree char *name = g_strdup_printf("%s%d", stem, number);
    return properties_find(tile->own_properties, name);
}

/* Animations were once given as properties, with delays in hundredths of a second. */
static void read_animation_properties(TiledTile *tile, const Node *node)
{
    for (int i = 0; tile->own_properties; i++) {
        const Property *frame = numbered_property(tile, "animation-frame", i);
        const Property *delay = numbered_property(tile, "animation-delay", i);
        if (!frame || !delay)
            return;
        add_step(tile, node,
                 (TileStep){CLAMP(frame->number, 0, MAX_TILE_ID),
                            CLAMP(delay->number, 0, INT32_MAX / 10) * 10});
    }
}

static TiledTile *tile_of_node(Tileset *tileset, const Node *node)
{
    return find_or_add_tile(tileset, node_int(node, "id", -1, 0, MAX_TILE_ID));
}

static void read_tile(Tileset *tileset, const Node *node)
{
    TiledTile *tile = tile_of_node(tileset, node);
    tile->class_name = properties_class(node, tile->class_name);
    read_logic(tile, node);
    if (image_node_is_set(node_child(node, "image")))
        tile->node = node;
}

/* After every tile is read, since a frame may show a later one. */
static void read_animation(Tileset *tileset, const Node *node)
{
    TiledTile *tile = tile_of_node(tileset, node);
    NODE_FOR_EACH (child, node_child(node, "animation"), "frame")
        add_step(tile, child,
                 (TileStep){node_int(child, "tileid", -1, 0, MAX_TILE_ID),
                            node_int(child, "duration", 0, 0, INT32_MAX)});
    if (!tile->steps)
        read_animation_properties(tile, node);
    if (tile->steps && tile->steps->len > TILE_MAX_STEPS)
        NODE_FAIL(node, "the animation has %u frames, and the limit is %d", tile->steps->len,
                  TILE_MAX_STEPS);
    if (tile->node || tile->steps)
        tileset->id_count = MAX(tileset->id_count, tile->id + 1);
}

/* As in Tiled, the image's real size decides, since the declared sizes and counts go stale. */
static void cut_image(Tileset *tileset, const Node *image_node)
{
    const Size size = tileset->tile_size;
    if (size.width == 0 || size.height == 0) {
        NODE_FAIL(tileset->node, "the tileset has no tilewidth or no tileheight");
        return;
    }
    tileset->image = image_from_node(image_node);
    if (!tileset->image)
        return;
    const int slack = tileset->spacing - tileset->margin;
    tileset->columns = MAX(0, (tileset->image->width + slack) / (size.width + tileset->spacing));
    tileset->rows = MAX(0, (tileset->image->height + slack) / (size.height + tileset->spacing));
    tileset->id_count = tileset->columns * tileset->rows;
}

static void read_description(Tileset *tileset, const Node *node)
{
    tileset->properties = properties_with_class(node, "tileset");
    const Node *grid = node_child(node, "grid");
    if (g_str_equal(node_string(grid, "orientation", ""), "isometric"))
        tileset->isometric_grid = (Size){node_int(grid, "width", 0, 0, PACK_MAX_IMAGE_SIDE),
                                         node_int(grid, "height", 0, 0, PACK_MAX_IMAGE_SIDE)};
}

static Tileset *read_definition(const Node *node)
{
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    static const char *const render_sizes[] = {"tile", "grid", NULL};
    static const char *const fill_modes[] = {"stretch", "preserve-aspect-fit", NULL};
    const int most = PACK_MAX_IMAGE_SIDE;
    Job *job = node->document->job;
    const Node *offset = node_child(node, "tileoffset");

    Tileset *tileset = JOB_NEW(job, Tileset, 1);
    tileset->node = node;
    tileset->name = node_string(node, "name", "");
    tileset->tile_size.width = node_int(node, "tilewidth", 0, 0, most);
    tileset->tile_size.height = node_int(node, "tileheight", 0, 0, most);
    tileset->margin = node_int(node, "margin", 0, 0, most);
    tileset->spacing = node_int(node, "spacing", 0, 0, most);
    tileset->offset.x = node_int(offset, "x", 0, -most, most);
    tileset->offset.y = node_int(offset, "y", 0, -most, most);
    tileset->alignment = node_choice(node, "objectalignment", alignments);
    tileset->fits_grid = node_choice(node, "tilerendersize", render_sizes) == 1;
    tileset->keeps_aspect = node_choice(node, "fillmode", fill_modes) == 1;
    tileset->tiles = job_table(job, NULL, NULL);
    read_description(tileset, node);
    NODE_FOR_EACH (tile, node, "tile")
        read_tile(tileset, tile);
    const Node *image = node_child(node, "image");
    if (image_node_is_set(image))
        cut_image(tileset, image);
    NODE_FOR_EACH (tile, node, "tile")
        read_animation(tileset, tile);
    return job_ok(job) ? tileset : NULL;
}

Tileset *tileset_read(const Node *node)
{
    Job *job = node->document->job;
    const bool is_file = !node->parent;
    const char *path = is_file ? node->document->real_path : node_path(node, "source");
    if (!path)
        return read_definition(node);

    if (is_file)
        project_enter(node);
    Tileset *tileset = g_hash_table_lookup(job->tilesets, path);
    if (!tileset) {
        const Node *root = is_file ? node : node_load(node, path, "tileset");
        tileset = root ? read_definition(root) : NULL;
        g_hash_table_insert(job->tilesets, (void *)path, tileset);
    }
    return tileset;
}

static bool load_own_image(TiledTile *tile)
{
    const int most = PACK_MAX_IMAGE_SIDE;
    const Image *image = image_from_node(node_child(tile->node, "image"));
    if (!image)
        return false;
    Rect area = {0};
    area.x = node_int(tile->node, "x", 0, 0, most);
    area.y = node_int(tile->node, "y", 0, 0, most);
    area.width = node_int(tile->node, "width", 0, 0, most);
    area.height = node_int(tile->node, "height", 0, 0, most);
    tile->area = rect_is_empty(area) ? image_rect(image) : rect_intersect(area, image_rect(image));
    if (rect_is_empty(tile->area))
        return NODE_FAIL(tile->node, "the tile's rectangle is outside its image");
    tile->image = image;
    return true;
}

static const TiledTile *tile_with_image(Tileset *tileset, int id)
{
    TiledTile *tile = g_hash_table_lookup(tileset->tiles, GINT_TO_POINTER(id));
    if (tile && (tile->image || tile->node))
        return tile->image || load_own_image(tile) ? tile : NULL;
    if (!is_in_grid(tileset, id))
        return NULL;

    const Size size = tileset->tile_size;
    const int y = tileset->margin + id / tileset->columns * (size.height + tileset->spacing);
    const int x = tileset->margin + id % tileset->columns * (size.width + tileset->spacing);
    tile = find_or_add_tile(tileset, id);
    tile->image = tileset->image;
    tile->area = rect_at((Point){x, y}, size);
    return tile;
}

const TiledTile *tileset_tile(Tileset *tileset, int id)
{
    const TiledTile *drawn = tile_with_image(tileset, id);
    TiledTile *described = drawn ? NULL : g_hash_table_lookup(tileset->tiles, GINT_TO_POINTER(id));
    if (!described || !described->steps)
        return drawn;

    /* An animated tile may have no image of its own. Then its first step gives its size. */
    drawn = tileset_step(described, 0);
    if (!drawn)
        return NULL;
    described->image = drawn->image;
    described->area = drawn->area;
    return described;
}

static int compare_ids(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

GArray *tileset_known_ids(const Tileset *tileset)
{
    GArray *ids = g_array_new(false, false, sizeof(int));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, tileset->tiles);
    for (void *tile = NULL; g_hash_table_iter_next(&iterator, NULL, &tile);)
        g_array_append_val(ids, ((const TiledTile *)tile)->id);
    g_array_sort(ids, compare_ids);
    return ids;
}

const TiledTile *tileset_step(const TiledTile *tile, guint step)
{
    return tile_with_image(tile->tileset, g_array_index(tile->steps, TileStep, step).tile_id);
}

static int compare_first_gids(const void *a, const void *b)
{
    return (int)((const TilesetUse *)a)->first_gid - (int)((const TilesetUse *)b)->first_gid;
}

GArray *tileset_uses(const Node *owner)
{
    GArray *uses = job_array(owner->document->job, sizeof(TilesetUse));
    NODE_FOR_EACH (node, owner, "tileset") {
        const TilesetUse use = {(uint32_t)node_int(node, "firstgid", 0, 1, MAX_TILE_ID), node,
                                NULL};
        g_array_append_val(uses, use);
    }
    g_array_sort(uses, compare_first_gids);
    return uses;
}

Tileset *tileset_of_use(TilesetUse *use)
{
    if (!use->tileset)
        use->tileset = tileset_read(use->node);
    return use->tileset;
}

const TiledTile *tileset_find_gid(const GArray *uses, uint32_t gid)
{
    gid &= ~GID_FLAGS;
    for (guint i = uses->len; i-- > 0;) {
        TilesetUse *use = &g_array_index(uses, TilesetUse, i);
        if (use->first_gid <= gid)
            return tileset_of_use(use) ? tileset_tile(use->tileset, (int)(gid - use->first_gid))
                                       : NULL;
    }
    return NULL;
}
