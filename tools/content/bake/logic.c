/* What a game needs of a map's tile layers: which tile is where, and the means to change them. */
#include "tools/content/bake/bake.h"

#include "tools/content/bake/layout.h"
#include "tools/content/bake/logic.h"

enum { FLIPS_SHIFT = 28 }; /* of GID_FLAGS */

bool logic_is_dynamic(const TiledLayer *layer)
{
    return layer->kind == LAYER_TILES && properties_flag(layer->style.properties, "dynamic", false);
}

static const BakedTile *tile_of(const Bake *bake, guint number)
{
    return &g_array_index(bake->world->logic->tiles, BakedTile, number - 1);
}

/* The tile's number in the world's list. A flipped tile gets its own only if it has collision
 * shapes, since nothing else that a game asks depends on flips. */
static uint16_t number_of(Bake *bake, const TiledTile *tile, uint32_t flips)
{
    if (!tile)
        return 0;
    BakedLogic *logic = bake->world->logic;
    flips = flips && map_tile_shapes(tile) ? flips : 0;
    GHashTable *numbers = logic->tile_numbers[flips >> FLIPS_SHIFT];
    if (!g_hash_table_contains(numbers, tile)) {
        const BakedTile baked = {
            .tile = tile, .flips = flips, .unflipped = flips ? number_of(bake, tile, 0) : 0U};
        g_array_append_val(logic->tiles, baked);
        g_hash_table_insert(numbers, (void *)tile, GUINT_TO_POINTER(logic->tiles->len));
        if (logic->tiles->len > PACK_MAX_ID)
            job_fail(bake->job, bake->place, "too large: a game's map may have %d distinct tiles",
                     PACK_MAX_ID);
    }
    return (uint16_t)GPOINTER_TO_UINT(g_hash_table_lookup(numbers, tile));
}

static void add_described_tiles(Bake *bake, Tileset *tileset)
{
    g_autoptr(GArray) ids = tileset_known_ids(tileset);
    for (guint i = 0; i < ids->len; i++) {
        const int id = g_array_index(ids, int, i);
        const TiledTile *tile = g_hash_table_lookup(tileset->tiles, GINT_TO_POINTER(id));
        if (*tile->class_name || tile->properties)
            number_of(bake, tileset_tile(tileset, id), 0);
    }
}

static void add_all_tiles(Bake *bake, Tileset *tileset)
{
    g_autoptr(GArray) ids = tileset_known_ids(tileset);
    for (int id = 0; tileset->image && id < tileset->id_count && job_ok(bake->job); id++)
        if (!number_of(bake, tileset_tile(tileset, id), 0))
            break;
    for (guint i = 0; i < ids->len; i++)
        number_of(bake, tileset_tile(tileset, g_array_index(ids, int, i)), 0);
}

typedef struct {
    Bake *bake;
    const TiledLayer *layer;
    uint16_t *grid;
} Numbering;

static void number_cell(void *data, Point cell)
{
    const Numbering *numbering = data;
    Bake *bake = numbering->bake;
    const Rect all = bake->map->cells;
    const uint32_t gid = map_gid_at(numbering->layer, cell);
    if (!(gid & ~GID_FLAGS) || !rect_contains(all, cell) || !job_ok(bake->job))
        return;
    const GArray *offsets = bake->world->logic->cell_offsets;
    const Point at = point_subtract(cell, rect_corner(all));
    const size_t index = offsets->len == 0 ? (size_t)at.y * (size_t)all.width + (size_t)at.x
                                           : g_array_index(offsets, uint32_t, at.x) +
                                                 g_array_index(offsets, uint32_t, all.width + at.y);
    numbering->grid[index] =
        number_of(bake, map_tile(bake->map, numbering->layer, gid, cell), gid & GID_FLAGS);
}

static uint16_t *number_cells(Bake *bake, const TiledLayer *layer)
{
    const size_t count = bake->world->logic->cell_count;
    if (!job_spend(bake->job, bake->place, LIMIT_PLANE_CELLS, count))
        return NULL;
    Numbering numbering = {bake, layer, JOB_NEW(bake->job, uint16_t, count)};
    layout_visit(bake->map, layer, number_cell, &numbering);
    return numbering.grid;
}

/* Tiled lists its own tiles for automapping under a name that is not a file. */
static bool is_built_into_tiled(const TilesetUse *use)
{
    const char *source = node_string(use->node, "source", "");
    return g_str_has_prefix(source, ":/") || g_str_has_prefix(source, "qrc:");
}

/* A set of Tileset: those that the layer has tiles from; all the map's if it is empty. */
static GHashTable *tilesets_of(const Bake *bake, const BakedLayer *layer)
{
    GHashTable *tilesets = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < bake->world->logic->cell_count; i++)
        if (layer->grid[i] > 0)
            g_hash_table_add(tilesets, tile_of(bake, layer->grid[i])->tile->tileset);
    const bool is_empty = g_hash_table_size(tilesets) == 0;
    for (guint i = 0; is_empty && i < bake->map->tilesets->len; i++)
        g_hash_table_add(tilesets, g_array_index(bake->map->tilesets, TilesetUse, i).tileset);
    return tilesets;
}

static bool keeps_its_tiles(const TiledLayer *layer)
{
    if (layer->kind != LAYER_TILES)
        return false;
    if (!properties_flag(layer->style.properties, "drawn_only", false))
        return true;
    if (logic_is_dynamic(layer) || solids_kind(layer->style.properties))
        NODE_FAIL(layer->node, "it is drawn_only, so it cannot be solid, a platform or dynamic");
    return false;
}

static void add_layer(Bake *bake, const TiledLayer *layer)
{
    const BakedLayer baked = {.layer = layer,
                              .flags = layer->style.visible ? 0U : PACK_LAYER_HIDDEN,
                              .grid = keeps_its_tiles(layer) ? number_cells(bake, layer) : NULL,
                              .plane = PACK_NONE};
    g_array_append_val(bake->world->logic->layers, baked);
    for (guint i = 0; layer->objects && i < layer->objects->len; i++)
        number_of(bake, g_array_index(layer->objects, TiledObject, i).tile, 0);
    if (!logic_is_dynamic(layer) || !job_ok(bake->job))
        return;
    g_autoptr(GHashTable) tilesets = tilesets_of(bake, &baked);
    for (guint i = 0; i < bake->map->tilesets->len; i++) {
        Tileset *tileset = g_array_index(bake->map->tilesets, TilesetUse, i).tileset;
        if (tileset && g_hash_table_contains(tilesets, tileset))
            add_all_tiles(bake, tileset);
    }
}

void logic_collect(Bake *bake)
{
    const TiledMap *map = bake->map;
    BakedLogic *logic = bake->world->logic = JOB_NEW(bake->job, BakedLogic, 1);
    logic->layers = job_array(bake->job, sizeof(BakedLayer));
    logic->tiles = job_array(bake->job, sizeof(BakedTile));
    squeeze_grids(bake->job, map, logic);
    for (int i = 0; i < FLIP_COMBINATIONS; i++)
        logic->tile_numbers[i] = job_table(bake->job, NULL, NULL);
    for (guint i = 0; i < map->tilesets->len && job_ok(bake->job); i++) {
        TilesetUse *use = &g_array_index(map->tilesets, TilesetUse, i);
        if (!is_built_into_tiled(use) && tileset_of_use(use))
            add_described_tiles(bake, use->tileset);
    }
    for (guint i = 0; i < map->layers->len && job_ok(bake->job); i++)
        if (((const TiledLayer *)map->layers->pdata[i])->kind == LAYER_TILES)
            add_layer(bake, map->layers->pdata[i]);
    for (guint i = 0; i < map->layers->len && job_ok(bake->job); i++)
        if (((const TiledLayer *)map->layers->pdata[i])->kind != LAYER_TILES)
            add_layer(bake, map->layers->pdata[i]);
    if (job_ok(bake->job))
        solids_bake(bake->job, bake->world);
    if (job_ok(bake->job))
        notes_on_logic(bake->world);
}

/* The stack of a cell that holds only this tile; 0 if the tile would reach outside the cell. */
static uint32_t stack_of_tile(Stacks *stacks, const TiledLayer *layer, const TiledTile *tile,
                              uint32_t flags)
{
    Placement placement =
        placement_of_tile(stacks->bake, layer, tile, flags, rect_corner(stacks->bake->map->cells));
    placement.at = point_subtract(placement.at, stacks->geometry.origin);
    const Rect cell = rect_at((Point){0, 0}, stacks->geometry.cell);
    const Rect both = rect_union(cell, placement_box(placement));
    const bool fits = both.width == cell.width && both.height == cell.height;
    return fits && job_ok(stacks->bake->job) ? stacks_push(stacks, 0, placement) : 0;
}

static void stack_cells(Stacks *stacks, const BakedLayer *baked)
{
    const Bake *bake = stacks->bake;
    const TiledLayer *layer = baked->layer;
    const Rect all = bake->map->cells;
    for (size_t i = 0; i < geometry_cell_count(stacks->geometry) && job_ok(bake->job); i++) {
        if (baked->grid[i] == 0)
            continue;
        const Point cell = {all.x + (int)(i % (size_t)all.width),
                            all.y + (int)(i / (size_t)all.width)};
        const TiledTile *tile = tile_of(bake, baked->grid[i])->tile;
        stacks->grid[i] = stack_of_tile(stacks, layer, tile, map_gid_at(layer, cell) & GID_FLAGS);
        if (stacks->grid[i] == 0)
            NODE_FAIL(layer->node,
                      "it is dynamic, so its tiles must fit their cells, and the one at "
                      "column %d, row %d does not",
                      cell.x, cell.y);
    }
}

void logic_bake_dynamic(Bake *bake, const TiledLayer *layer, PlaneStyle style)
{
    const TiledMap *map = bake->map;
    BakedWorld *world = bake->world;
    if (map->orientation != ORIENTATION_ORTHOGONAL)
        NODE_FAIL(layer->node, "only a layer of an orthogonal map can be dynamic");
    const Point origin = {
        layout_round(map->cells.x * map->tile_size.width + layer->style.offset.x) - world->canvas.x,
        layout_round(map->cells.y * map->tile_size.height + layer->style.offset.y) -
            world->canvas.y};
    g_autoptr(Stacks) stacks = stacks_new(
        bake, (PlaneGeometry){origin, map->tile_size, map->cells.width, map->cells.height});
    if (!stacks)
        return;
    BakedLayer *baked = (BakedLayer *)(void *)world->logic->layers->data;
    while (baked->layer != layer)
        baked++;
    stack_cells(stacks, baked);

    g_autoptr(GHashTable) tilesets = tilesets_of(bake, baked);
    const guint count = world->logic->tiles->len;
    uint32_t *extras = JOB_NEW(bake->job, uint32_t, count);
    for (guint i = 0; i < count; i++) {
        const TiledTile *tile = tile_of(bake, i + 1)->tile;
        if (g_hash_table_contains(tilesets, tile->tileset))
            extras[i] = stack_of_tile(stacks, layer, tile, 0);
    }
    baked->plane = (int)world->planes->len;
    baked->tile_cells = JOB_NEW(bake->job, uint16_t, count);
    cells_add_dynamic_plane(stacks, style, extras, baked->tile_cells, count);
}
