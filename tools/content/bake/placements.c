/* From a layer of any kind to stamps at whole-pixel positions in the world. */
#include "tools/content/bake/bake.h"

#include "engine/draw/clip.h"
#include "tools/content/bake/layout.h"
#include <math.h>

/* `anchor` is in Tiled's pixels. */
static Placement placement_of_pose(Bake *bake, const TiledLayer *layer, Pose pose, Vector anchor)
{
    anchor.x += layer->style.offset.x - bake->world->canvas.x;
    anchor.y += layer->style.offset.y - bake->world->canvas.y;
    pose.tint = layer->style.tint;
    pose.opacity *= layer->style.visible ? layer->style.opacity : 0;
    pose.mode = layer->mode;
    pose.hexagonal = bake->map->orientation == ORIENTATION_HEXAGONAL;
    pose.animates = !bake->job->request->flat;

    /* A tile that is not flipped, turned or scaled looks the same at any fraction of a pixel.
     * Rounding its position lets all such tiles share one stamp. */
    if (pose.flags == 0 && pose.degrees == 0 && pose.size.x == pose.tile->area.width &&
        pose.size.y == pose.tile->area.height) {
        anchor = (Vector){layout_round(anchor.x + pose.corner.x),
                          layout_round(anchor.y + pose.corner.y)};
        pose.corner = (Vector){0, 0};
    }
    const Point at = {(int)floor(anchor.x), (int)floor(anchor.y)};
    pose.anchor = (Vector){anchor.x - at.x, anchor.y - at.y};
    return (Placement){stamp_for(bake->job, bake->stamps, layer->node, &pose), at};
}

Placement placement_of_tile(Bake *bake, const TiledLayer *layer, const TiledTile *tile,
                            uint32_t flags, Point cell)
{
    const Size size = tile->tileset->fits_grid ? bake->map->tile_size
                                               : (Size){tile->area.width, tile->area.height};
    const Pose pose = {.tile = tile,
                       .corner = {0, -size.height},
                       .size = {size.width, size.height},
                       .opacity = 1,
                       .flags = flags};
    return placement_of_pose(bake, layer, pose, layout_cell_anchor(bake->map, cell));
}

static uint64_t area_of(const Stamp *stamp)
{
    return (uint64_t)stamp->box.width * (uint64_t)stamp->box.height;
}

void placements_add(Placements *placements, Placement placement)
{
    if (rect_is_empty(placement.stamp->box))
        return;
    g_array_append_val(placements->list, placement);
    placements->bounds = rect_union(placements->bounds, placement_box(placement));
    placements->pixels += area_of(placement.stamp);
    placements->soft |= placement.stamp->soft;
}

typedef struct {
    Bake *bake;
    Placements *placements;

    /* By gid: its Placement, measured from the cell's anchor. seen[1] is for anchors that lie half
     * a pixel down, as on an isometric map with an odd tile height. */
    GHashTable *seen[2];
} TileWalk;

static void add_cell(void *data, Point cell)
{
    const TileWalk *walk = data;
    const TiledLayer *layer = walk->placements->layer;
    const uint32_t gid = map_gid_at(layer, cell);
    if ((gid & ~GID_FLAGS) == 0 || !job_ok(walk->bake->job))
        return;
    const Vector anchor = layout_cell_anchor(walk->bake->map, cell);
    const Point pixel = {(int)anchor.x, (int)floor(anchor.y)};
    GHashTable *seen = walk->seen[anchor.y != pixel.y];
    Placement *known = g_hash_table_lookup(seen, GUINT_TO_POINTER(gid));
    if (!known) {
        const TiledTile *tile = map_tile(walk->bake->map, layer, gid, cell);
        if (!tile)
            return;
        known = g_new(Placement, 1);
        *known = placement_of_tile(walk->bake, layer, tile, gid & GID_FLAGS, cell);
        known->at = point_subtract(known->at, pixel);
        g_hash_table_insert(seen, GUINT_TO_POINTER(gid), known);
        walk->placements->distinct_pixels += area_of(known->stamp);
    }
    placements_add(walk->placements, (Placement){known->stamp, point_add(known->at, pixel)});
}

static void add_tiles(Bake *bake, Placements *placements)
{
    g_autoptr(GHashTable) whole = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) half = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    TileWalk walk = {bake, placements, {whole, half}};
    layout_visit(bake->map, placements->layer, add_cell, &walk);
}

bool object_is_sprite(const TiledLayer *layer, const TiledObject *object)
{
    return object->tile &&
           properties_flag(object->properties, "sprite",
                           properties_flag(layer->style.properties, "sprite", false));
}

static int compare_y(const void *a, const void *b)
{
    const double difference =
        ((const TiledObject *)a)->position.y - ((const TiledObject *)b)->position.y;
    return (difference > 0) - (difference < 0);
}

static void add_objects(Bake *bake, Placements *placements)
{
    const TiledLayer *layer = placements->layer;
    g_autoptr(GArray) objects = g_array_new(false, false, sizeof(TiledObject));
    g_array_append_vals(objects, layer->objects->data, layer->objects->len);
    if (layer->sorts_by_y)
        g_array_sort(objects, compare_y);
    for (guint i = 0; i < objects->len && job_ok(bake->job); i++) {
        const TiledObject *object = &g_array_index(objects, TiledObject, i);
        const bool is_sprite = bake->job->request->for_game && object_is_sprite(layer, object);
        if (is_sprite && (object->opacity < 1 || layer->mode != BLEND_NORMAL))
            NODE_NOTE(object->node, "the game draws it, so opacity and blend mode have no effect");
        if (!object->tile || !object->visible || is_sprite)
            continue;
        const Pose pose = {.tile = object->tile,
                           .corner = layout_tile_object_corner(bake->map, object),
                           .size = object->size,
                           .degrees = object->degrees,
                           .opacity = object->opacity,
                           .flags = object->flags};
        const Placement placement =
            placement_of_pose(bake, layer, pose, layout_object_anchor(bake->map, object->position));
        placements_add(placements, placement);
        placements->distinct_pixels += area_of(placement.stamp);
    }
}

/* A repeating image of a few pixels would take a placement, or a cell, for every few pixels. */
static const Image *multiply_small_image(Job *job, const TiledLayer *layer, const Image *image)
{
    enum { LEAST_SIDE = 32 };
    const int across = layer->repeats_x ? (LEAST_SIDE + image->width - 1) / image->width : 1;
    const int down = layer->repeats_y ? (LEAST_SIDE + image->height - 1) / image->height : 1;
    if (across == 1 && down == 1)
        return image;
    Image *larger =
        image_new(job, node_place(layer->node), image->width * across, image->height * down);
    for (int y = 0; larger && y < larger->height; y++)
        for (int x = 0; x < larger->width; x++)
            larger->pixels[y * larger->width + x] =
                image->pixels[y % image->height * image->width + x % image->width];
    return larger;
}

/* The editor shows all of an image, but a world does not grow to hold it. Along an axis with
 * parallax, the camera may still bring the rest into view. */
static void note_if_cut_off(const Bake *bake, const TiledLayer *layer, Rect box)
{
    const Rect canvas = bake->world->canvas;
    const Vector parallax = bake->job->request->flat ? (Vector){1, 1} : layer->style.parallax;
    const bool sticks_out_x = box.x < 0 || box.x + box.width > canvas.width;
    const bool sticks_out_y = box.y < 0 || box.y + box.height > canvas.height;
    if ((!layer->repeats_x && parallax.x == 1 && sticks_out_x) ||
        (!layer->repeats_y && parallax.y == 1 && sticks_out_y))
        NODE_NOTE(layer->node, "its image is cut off at the edge of the world, which is %dx%d",
                  canvas.width, canvas.height);
}

static void add_image(Bake *bake, Placements *placements, Rect repeat_over)
{
    static Tileset no_tileset;
    const TiledLayer *layer = placements->layer;
    const Image *image = image_from_node(layer->image);
    image = image ? multiply_small_image(bake->job, layer, image) : NULL;
    if (!image)
        return;
    TiledTile *tile = JOB_NEW(bake->job, TiledTile, 1);
    *tile = (TiledTile){.tileset = &no_tileset, .image = image, .area = image_rect(image)};
    const Pose pose = {.tile = tile, .size = {image->width, image->height}, .opacity = 1};
    const Placement placement = placement_of_pose(bake, layer, pose, (Vector){0, 0});
    placements->distinct_pixels += area_of(placement.stamp);
    if (rect_is_empty(repeat_over))
        note_if_cut_off(bake, layer, placement_box(placement));

    Point first = placement.at;
    Point last = placement.at;
    if (layer->repeats_x && !rect_is_empty(repeat_over)) {
        first.x += floor_divide(repeat_over.x - first.x, image->width) * image->width;
        last.x = repeat_over.x + repeat_over.width - 1;
    }
    if (layer->repeats_y && !rect_is_empty(repeat_over)) {
        first.y += floor_divide(repeat_over.y - first.y, image->height) * image->height;
        last.y = repeat_over.y + repeat_over.height - 1;
    }
    const uint64_t count = (uint64_t)((last.x - first.x) / image->width + 1) *
                           (uint64_t)((last.y - first.y) / image->height + 1);
    if (!job_spend(bake->job, node_place(layer->node), LIMIT_MAP_CELLS, count))
        return;
    for (int y = first.y; y <= last.y; y += image->height)
        for (int x = first.x; x <= last.x; x += image->width)
            placements_add(placements, (Placement){placement.stamp, {x, y}});
}

Placements placements_of_layer(Bake *bake, const TiledLayer *layer, Rect repeat_over)
{
    Placements placements = {.layer = layer, .list = g_array_new(false, false, sizeof(Placement))};
    if (layer->kind == LAYER_TILES)
        add_tiles(bake, &placements);
    else if (layer->kind == LAYER_OBJECTS)
        add_objects(bake, &placements);
    else if (layer->image)
        add_image(bake, &placements, repeat_over);
    return placements;
}
