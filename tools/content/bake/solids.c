/* Works out the pixels of every tile's collision shapes and of every object. A game can make any
 * layer or object solid, so this does not ask which are. */
#include "tools/content/bake/logic.h"

#include "tools/content/bake/layout.h"
#include "tools/content/bake/outline.h"
#include "tools/content/bake/stamp.h"

typedef struct {
    Job *job;
    const BakedWorld *world;
    BakedSolids *solids;
    GHashTable *known;   /* by a shape's rectangles, as GBytes: the index of the first */
    guint layer, object; /* for the shapes that are being added */
} Solids;

unsigned solids_kind(PropertySet properties)
{
    return (properties_flag(properties, "solid", false) ? SHAPE_SOLID : 0U) |
           (properties_flag(properties, "platform", false) ? SHAPE_PLATFORM : 0U);
}

/* The flags that an object or a shape sets in its own properties, or `inherited` if it says
 * nothing. */
static unsigned flags_of(PropertySet properties, unsigned inherited)
{
    const unsigned own = solids_kind(properties);
    return own || properties_is_cleared(properties, "solid") ? own : inherited;
}

static bool any_stops(const GArray *shapes, guint first)
{
    for (guint i = first; i < shapes->len; i++) {
        const unsigned flags = g_array_index(shapes, PackShape, i).flags;
        if (flags & (SHAPE_SOLID | SHAPE_PLATFORM) && !(flags & SHAPE_STARTS_OFF))
            return true;
    }
    return false;
}

static void share_rects(const Solids *state, PackShape *shape, GArray *rects)
{
    for (guint i = 0; i < rects->len; i++) {
        Edges *rect = &g_array_index(rects, Edges, i);
        *rect = (Edges){rect->left - shape->bounds.left, rect->top - shape->bounds.top,
                        rect->right - shape->bounds.left, rect->bottom - shape->bounds.top};
    }
    GArray *all = state->solids->rects;
    g_autoptr(GBytes) key = g_bytes_new(rects->data, rects->len * sizeof(Edges));
    if (!g_hash_table_contains(state->known, key)) {
        g_hash_table_insert(state->known, g_bytes_ref(key), GUINT_TO_POINTER(all->len));
        g_array_append_vals(all, rects->data, rects->len);
    }
    shape->first_rect = GPOINTER_TO_UINT(g_hash_table_lookup(state->known, key));
    shape->rect_count = rects->len;
}

static void add_shape(const Solids *state, const Node *node, const GArray *outline,
                      ObjectShape form, unsigned flags)
{
    const bool is_closed = form != OBJECT_POLYLINE;
    g_autoptr(GArray) rects = outline_rects(node, outline, form);
    if (rects->len == 0)
        return;
    PackShape shape = {.bounds = g_array_index(rects, Edges, 0),
                       .flags = flags | (outline_is_sloped(outline, is_closed) ? SHAPE_SLOPED : 0U),
                       .layer = state->layer,
                       .object = state->object};
    for (guint i = 1; i < rects->len; i++)
        shape.bounds = edges_union(shape.bounds, g_array_index(rects, Edges, i));
    if (rects->len > 1)
        share_rects(state, &shape, rects);
    state->solids->header.flags |= shape.flags;
    g_array_append_val(state->solids->shapes, shape);
}

/* A tileset for isometric maps has its shapes on one cell, at the bottom of the tile.
 * `flags` are for the shapes that say nothing themselves, and `always` for all of them. */
static void add_tile_shapes(const Solids *state, Pose pose, unsigned flags, unsigned always)
{
    const TiledTile *tile = pose.tile;
    const Size cell = tile->tileset->isometric_grid;
    const TiledMap grid = {.orientation =
                               cell.height > 0 ? ORIENTATION_ISOMETRIC : ORIENTATION_ORTHOGONAL,
                           .size = {1, 1},
                           .tile_size = cell};
    pose.hexagonal = state->world->map->orientation == ORIENTATION_HEXAGONAL;
    const Transform transform = stamp_transform(&pose, tile);
    const GArray *objects = map_tile_shapes(tile);
    for (guint i = 0; i < objects->len && job_ok(state->job); i++) {
        const TiledObject *object = &g_array_index(objects, TiledObject, i);
        g_autoptr(GArray) outline = outline_of(&grid, object);
        outline_move(outline, (Vector){0, cell.height > 0 ? tile->area.height - cell.height : 0});
        for (guint j = 0; j < outline->len; j++) {
            Vector *point = &g_array_index(outline, Vector, j);
            struct pixman_f_vector moved = {{point->x, point->y, 1}};
            pixman_f_transform_point_3d(&transform, &moved);
            *point = (Vector){moved.v[0], moved.v[1]};
        }
        add_shape(state, object->node, outline, object->shape,
                  flags_of(object->properties, flags) | always);
    }
}

static bool is_whole_cell(const TiledMap *map, const PackShape *shape)
{
    const Edges cell = {0, 0, map->tile_size.width, map->tile_size.height};
    return map->orientation == ORIENTATION_ORTHOGONAL && shape->flags == SHAPE_INHERITS &&
           shape->rect_count == 0 && memcmp(&shape->bounds, &cell, sizeof cell) == 0;
}

static void add_tile(const Solids *state, BakedTile *baked, guint cell_shape_count)
{
    const TiledMap *map = state->world->map;
    const TiledTile *tile = baked->tile;
    GArray *shapes = state->solids->shapes;
    const guint first = shapes->len;
    const Size size =
        tile->tileset->fits_grid ? map->tile_size : (Size){tile->area.width, tile->area.height};
    if (map_tile_shapes(tile))
        add_tile_shapes(state,
                        (Pose){.tile = tile,
                               .anchor = {0, map->tile_size.height},
                               .corner = {0, -size.height},
                               .size = {size.width, size.height},
                               .flags = baked->flips},
                        SHAPE_INHERITS, 0);
    if (shapes->len == first + 1 && is_whole_cell(map, &g_array_index(shapes, PackShape, first)))
        g_array_set_size(shapes, first);
    baked->first_shape = shapes->len > first ? first : 0;
    baked->shape_count = shapes->len > first ? shapes->len - first : cell_shape_count;
    baked->stops = solids_kind(tile->properties) != 0 || any_stops(shapes, first);
}

static Point cell_corner(const BakedWorld *world, int column, int row)
{
    const TiledMap *map = world->map;
    const Vector anchor =
        layout_cell_anchor(map, (Point){map->cells.x + column, map->cells.y + row});
    return (Point){layout_round(anchor.x) - map->cells.x * map->tile_size.width,
                   layout_round(anchor.y) - (map->cells.y + 1) * map->tile_size.height};
}

/* On a grid that is not orthogonal a cell is no rectangle, so its outline is stored as shape 0. */
static void add_slant(const Solids *state)
{
    const BakedWorld *world = state->world;
    PackSlant slant = {0};
    for (int i = 0; i < 4; i++)
        slant.corners[i] = cell_corner(world, i % 2, i / 2);
    slant.across = point_subtract(cell_corner(world, 2, 0), slant.corners[0]);
    slant.down = point_subtract(cell_corner(world, 0, 2), slant.corners[0]);
    g_array_append_val(state->solids->slant, slant);

    g_autoptr(GArray) outline = layout_cell_outline(world->map);
    outline_move(outline, (Vector){0, world->map->tile_size.height});
    add_shape(state, world->map->node, outline, OBJECT_POLYGON, SHAPE_INHERITS);
}

static void add_tiles(const Solids *state)
{
    const GArray *tiles = state->world->logic->tiles;
    const GArray *shapes = state->solids->shapes;
    if (state->world->map->orientation != ORIENTATION_ORTHOGONAL)
        add_slant(state);
    const guint cell_shape_count = shapes->len;
    for (guint i = 0; i < tiles->len && job_ok(state->job); i++)
        add_tile(state, &g_array_index(tiles, BakedTile, i), cell_shape_count);
    Edges *reach = &state->solids->header.reach;
    *reach = (Edges){0, 0, state->world->map->tile_size.width, state->world->map->tile_size.height};
    for (guint i = 0; i < shapes->len; i++)
        *reach = edges_union(*reach, g_array_index(shapes, PackShape, i).bounds);
}

bool solids_can_stop(const TiledLayer *layer, const TiledObject *object)
{
    return map_object_has_extent(object) && !object_is_sprite(layer, object);
}

static void add_object(const Solids *state, const TiledLayer *layer, const TiledObject *object)
{
    const TiledMap *map = state->world->map;
    const Vector origin = logic_layer_origin(state->world, layer);
    const unsigned own = flags_of(object->properties, SHAPE_INHERITS);
    const unsigned flags = own != 0 ? own : SHAPE_INHERITS | SHAPE_STARTS_OFF;
    const unsigned always = object_is_sprite(layer, object) ? SHAPE_STARTS_OFF : 0U;
    if (object->tile && map_tile_shapes(object->tile)) {
        const Vector anchor = layout_object_anchor(map, object->position);
        add_tile_shapes(state,
                        (Pose){.tile = object->tile,
                               .anchor = {anchor.x + origin.x, anchor.y + origin.y},
                               .corner = layout_tile_object_corner(map, object),
                               .size = object->size,
                               .degrees = object->degrees,
                               .flags = object->flags},
                        flags, always);
        return;
    }
    g_autoptr(GArray) outline = outline_of(map, object);
    outline_move(outline, origin);
    add_shape(state, object->node, outline, object->shape, flags | always);
}

static uint32_t add_objects(Solids *state, const TiledLayer *layer)
{
    const GArray *shapes = state->solids->shapes;
    const guint first = shapes->len;
    for (guint i = 0; layer->objects && i < layer->objects->len && job_ok(state->job); i++) {
        const TiledObject *object = &g_array_index(layer->objects, TiledObject, i);
        if (map_object_has_extent(object))
            add_object(state, layer, object);
        state->object++;
    }
    return (any_stops(shapes, first) ? 0U : PACK_LAYER_PASSABLE) |
           (shapes->len > first ? PACK_LAYER_SHAPED : 0U);
}

/* A dynamic layer may come to hold any tile. */
static uint32_t tile_layer_flags(const BakedWorld *world, const BakedLayer *layer)
{
    const GArray *tiles = world->logic->tiles;
    const bool is_dynamic = properties_flag(layer->layer->style.properties, "dynamic", false);
    const size_t count = is_dynamic ? tiles->len : world->logic->cell_count;
    bool stops = false;
    bool is_shaped = false;
    for (size_t i = 0; i < count; i++) {
        const size_t number = is_dynamic ? i + 1 : layer->grid[i];
        stops |= number > 0 && g_array_index(tiles, BakedTile, number - 1).stops;
        is_shaped |= number > 0 && g_array_index(tiles, BakedTile, number - 1).shape_count > 0;
    }
    return (stops ? 0U : PACK_LAYER_PASSABLE) | (is_shaped ? PACK_LAYER_SHAPED : 0U);
}

void solids_bake(Job *job, const BakedWorld *world)
{
    BakedSolids *solids = &world->logic->solids;
    *solids = (BakedSolids){.shapes = job_array(job, sizeof(PackShape)),
                            .rects = job_array(job, sizeof(Edges)),
                            .slant = job_array(job, sizeof(PackSlant))};
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Solids state = {job, world, solids, known, 0, 0};
    add_tiles(&state);
    const guint first_of_objects = solids->shapes->len;
    for (; state.layer < world->logic->layers->len && job_ok(job); state.layer++) {
        BakedLayer *layer = &g_array_index(world->logic->layers, BakedLayer, state.layer);
        layer->flags |=
            layer->grid ? tile_layer_flags(world, layer) : add_objects(&state, layer->layer);
    }
    buckets_fill(job, solids, first_of_objects);
}
