/* Tile maps. The peers draw each tile that shows; the last rows show what else one could do. */
#include "bench.h"
#include "engine/world/world.h"
#include "tests/support/pack_builder.h"

enum { PARTIAL_TILES = 32, TILES = PARTIAL_TILES + 64, TRAVEL = 640, PLANES_MAX = 3 };

enum { MAP_SIDE = 1600 };

typedef struct {
    Size cell;
    Picture pictures[TILES + 1]; /* by id */
    Cutout cutouts[PARTIAL_TILES + 1];
    const PackPlane *planes;
    int plane_count;
    bool jumps;
    bool translucent; /* the partial tiles are translucent */
    View *views[2];   /* one for each tier, so that neither disturbs the other's cache */
    Picture prerendered;
} Map;

/* Diagonally, there and back; or a long way in each frame. */
static Point camera_at(const Map *map, int frame)
{
    if (map->jumps)
        return (Point){frame * 277 % TRAVEL, frame * 251 % TRAVEL};
    const int distance = TRAVEL - int_abs(frame % (2 * TRAVEL) - TRAVEL);
    return (Point){distance, distance};
}

static void fill_plane(Map *map, Pack *pack, PackPlane *plane, Size size, bool upper)
{
    const int cell_bytes = map->cell.width * map->cell.height;
    plane->cell_width = map->cell.width;
    plane->cell_height = map->cell.height;
    plane->columns = size.width / map->cell.width + 1;
    plane->rows = size.height / map->cell.height + 1;
    plane->partial_count = PARTIAL_TILES;
    plane->still_count = TILES;
    builder_plane_lists(pack, plane);
    for (int id = 1; id <= TILES; id++)
        memcpy(ITEMS(uint8_t, &plane->pixels) + (id - 1) * cell_bytes,
               map->pictures[id].ours.pixels, (size_t)cell_bytes);
    for (uint32_t i = 0; i < plane->grid.count; i++) {
        const int quarter = upper ? any(0, 3) : 3;
        ITEMS(uint16_t, &plane->grid)
        [i] = (uint16_t)(quarter < 2    ? 0
                         : quarter == 2 ? any(1, PARTIAL_TILES)
                                        : any(PARTIAL_TILES + 1, TILES));
    }
}

/* Turns the pixels of the partial tiles into blend indices, and covers `percent` of the plane with
 * them.
 */
static void soften_plane(Pack *pack, PackPlane *plane, int percent)
{
    const size_t count = (size_t)(PARTIAL_TILES * plane->cell_width * plane->cell_height);
    const size_t table_size = PALETTE_SIZE * PALETTE_SIZE;
    uint8_t *pixels = ITEMS(uint8_t, &plane->pixels);
    plane->translucent_count = PARTIAL_TILES;
    memcpy(BUILDER_LIST(pack, &plane->soft_alpha.pixels, uint8_t, count), pixels, count);
    memcpy(BUILDER_LIST(pack, &plane->soft_alpha.table, uint8_t, table_size), blend_table_in_use(),
           table_size);
    memset(pixels, 0, count);
    for (uint32_t i = 0; i < plane->grid.count; i++)
        ITEMS(uint16_t, &plane->grid)
    [i] = any(1, 100) <= percent ? (uint16_t)any(1, PARTIAL_TILES) : 0;
}

/* At 100 `translucent_percent`, no pixel of the upper planes is clear. */
static Map *translucent_map_new(Size cell, int plane_count, Size screen_size, int side,
                                int translucent_percent)
{
    Map *map = memory_alloc(sizeof(Map));
    *map = (Map){.cell = cell, .plane_count = plane_count, .translucent = translucent_percent > 0};
    for (int id = 1; id <= TILES; id++) {
        const bool is_blob = id <= PARTIAL_TILES && translucent_percent < 100;
        map->pictures[id] = is_blob ? picture_blob(cell) : picture_solid(cell);
        if (id <= PARTIAL_TILES)
            map->cutouts[id] = cutout_of(&map->pictures[id]);
    }
    Pack *pack = builder_start(1 << 23, 1);
    PackWorld *world = builder_world(pack, 0, side, side, (uint32_t)plane_count);
    world->parallax_origin_x = screen_size.width / 2;
    world->parallax_origin_y = screen_size.height / 2;
    PackPlane *planes = ITEMS(PackPlane, &world->planes);
    for (int i = 0; i < plane_count; i++) {
        planes[i].parallax_x = planes[i].parallax_y = FIXED_ONE >> (plane_count - 1 - i);
        fill_plane(map, pack, &planes[i], (Size){side, side}, i > 0);
        if (i > 0 && map->translucent)
            soften_plane(pack, &planes[i], translucent_percent);
    }
    builder_finish(pack);
    map->planes = planes;
    map->views[TIER_BASE] = view_open(world_open(pack, world), screen_size);
    map->views[TIER_SSE2] = view_open(world_open(pack, world), screen_size);
    return map;
}

static Map *map_new(Size cell, int plane_count, Size screen_size, int side)
{
    return translucent_map_new(cell, plane_count, screen_size, side, 0);
}

static void ours(const Picture *target, const void *data, int frame)
{
    const Map *map = data;
    View *view = map->views[target->ours.tier];
    view_move_to(view, camera_at(map, frame));
    view_draw(&target->ours, view);
    view_tick(view);
}

typedef void PutTile(const Picture *target, const Map *map, int id, Point at);

static inline void tile_by_tile(const Picture *target, const Map *map, int frame, PutTile *put)
{
    const Point camera = camera_at(map, frame);
    for (const PackPlane *plane = map->planes; plane < map->planes + map->plane_count; plane++) {
        const int left = camera.x - fixed_multiply(FIXED_ONE - plane->parallax_x, camera.x);
        const int top = camera.y - fixed_multiply(FIXED_ONE - plane->parallax_y, camera.y);
        const uint16_t *row = ITEMS(uint16_t, &plane->grid) +
                              top / map->cell.height * plane->columns + left / map->cell.width;
        for (int y = -(top % map->cell.height); y < target->ours.height;
             y += map->cell.height, row += plane->columns) {
            const uint16_t *id = row;
            for (int x = -(left % map->cell.width); x < target->ours.width;
                 x += map->cell.width, id++)
                if (*id != 0)
                    put(target, map, *id, (Point){x, y});
        }
    }
}

static void allegro_tile(const Picture *target, const Map *map, int id, Point at)
{
    if (id <= PARTIAL_TILES)
        draw_rle_sprite(target->allegro, map->cutouts[id].allegro, at.x, at.y);
    else
        blit(map->pictures[id].allegro, target->allegro, 0, 0, at.x, at.y, map->cell.width,
             map->cell.height);
}

static void allegro_translucent_tile(const Picture *target, const Map *map, int id, Point at)
{
    if (id <= PARTIAL_TILES)
        draw_trans_sprite(target->allegro, map->pictures[id].allegro, at.x, at.y);
    else
        allegro_tile(target, map, id, at);
}

static void allegro_translucent(const Picture *target, const void *map, int frame)
{
    tile_by_tile(target, map, frame, allegro_translucent_tile);
}

static void sdl_tile(const Picture *target, const Map *map, int id, Point at)
{
    sdl_put(target->sdl, id <= PARTIAL_TILES ? map->cutouts[id].sdl : map->pictures[id].sdl, at);
}

static void allegro(const Picture *target, const void *map, int frame)
{
    tile_by_tile(target, map, frame, allegro_tile);
}

static void sdl(const Picture *target, const void *map, int frame)
{
    tile_by_tile(target, map, frame, sdl_tile);
}

/* Severn's loop: one look-up in the map and one store for each pixel. */
static void per_pixel(const Picture *target, const void *data, int frame)
{
    enum { SIDE = 16 };
    const Map *map = data;
    const Point camera = camera_at(map, frame);
    const uint8_t *tiles = ITEMS(uint8_t, &map->planes->pixels);
    const unsigned right = (unsigned)(camera.x + target->ours.width);
    uint8_t *next = target->ours.pixels;
    for (int y = camera.y; y < camera.y + target->ours.height; y++) {
        const uint16_t *ids = ITEMS(uint16_t, &map->planes->grid) + y / SIDE * map->planes->columns;
        for (unsigned x = (unsigned)camera.x; x < right; x++)
            *next++ = tiles[((ids[x / SIDE] - 1) * SIDE + y % SIDE) * SIDE + x % SIDE];
    }
}

static void prerendered(const Picture *target, const void *data, int frame)
{
    const Map *map = data;
    const Point camera = camera_at(map, frame);
    blit(map->prerendered.allegro, target->allegro, camera.x, camera.y, 0, 0, target->ours.width,
         target->ours.height);
}

static void copy_only(const Picture *target, const void *data, int frame)
{
    (void)frame;
    memcpy(target->ours.pixels, ((const Map *)data)->prerendered.ours.pixels,
           (size_t)(target->ours.pitch * target->ours.height));
}

static void measure_map(const char *name, const Map *map, Size size)
{
    measure((Workload){name, size, .data = map, ours, {{"Allegro", allegro}, {"SDL", sdl}}});
}

static void measure_translucent(const char *name, int side, int percent)
{
    const Map *map = translucent_map_new((Size){16, 16}, 2, SCREEN_SIZE, side, percent);
    measure((Workload){name, .data = map, ours, {{"Allegro", allegro_translucent}}});
}

void measure_tiles(void)
{
    const Size screen_size = SCREEN_SIZE;
    const Size large = {800, 600};
    const Size cell = {16, 16};
    Map *plain = map_new(cell, 1, screen_size, MAP_SIDE);
    Map *jumping = map_new(cell, 1, screen_size, MAP_SIDE);
    jumping->jumps = true;
    plain->prerendered = picture_new((Size){MAP_SIDE, MAP_SIDE}, 8);
    allegro(&plain->prerendered, plain, 0);

    measure_map("scroll-8", map_new((Size){8, 8}, 1, screen_size, MAP_SIDE), screen_size);
    measure_map("scroll-10", map_new((Size){10, 10}, 1, screen_size, MAP_SIDE), screen_size);
    measure_map("scroll-16", plain, screen_size);
    measure_map("scroll-32", map_new((Size){32, 32}, 1, screen_size, MAP_SIDE), screen_size);
    measure_map("redraw-16", jumping, screen_size);
    measure_map("parallax", map_new(cell, PLANES_MAX, screen_size, MAP_SIDE), screen_size);

    measure_map("scroll-16-map-x100", map_new(cell, 1, screen_size, 10 * MAP_SIDE), screen_size);
    measure_map("scroll-16-800x600", map_new(cell, 1, large, MAP_SIDE), large);
    measure_map("scroll-13x7", map_new((Size){13, 7}, 1, screen_size, MAP_SIDE), screen_size);
    measure_map("parallax-13x7", map_new((Size){13, 7}, PLANES_MAX, screen_size, MAP_SIDE),
                screen_size);
    measure_map("parallax-35", map_new((Size){35, 35}, PLANES_MAX, screen_size, MAP_SIDE),
                screen_size);
    measure_map("parallax-800x600", map_new(cell, PLANES_MAX, large, MAP_SIDE), large);

    measure((Workload){"scroll-16-vs-per-pixel", .data = plain, ours, {{"per pixel", per_pixel}}});
    measure(
        (Workload){"scroll-16-vs-prerendered", .data = plain, ours, {{"Allegro", prerendered}}});
    measure((Workload){"scroll-16-vs-memcpy",
                       .data = plain,
                       ours,
                       {{"memcpy", copy_only}},
                       .pixels_differ = true,
                       .goal = 1 / 1.3});
}

void measure_soft_planes(void)
{
    measure_translucent("soft-plane-patches", MAP_SIDE, 50);
    measure_translucent("soft-plane-all-over", MAP_SIDE, 100);
}
