/* See layout.h. A staggered grid is a hexagonal one whose straight sides have no length. */
#include "tools/content/bake/layout.h"

#include "engine/draw/clip.h"
#include <math.h>

typedef struct {
    Size tile;  /* rounded down to even */
    Size side;  /* the straight side, on the axis that is staggered */
    Size slope; /* what a sloping side spans */
    Size step;  /* from a column or row to its staggered neighbour */
} Hexagon;

static Hexagon hexagon_of(const TiledMap *map)
{
    Hexagon hexagon;
    hexagon.tile = (Size){map->tile_size.width & ~1, map->tile_size.height & ~1};
    hexagon.side = map->staggers_x ? (Size){map->hex_side, 0} : (Size){0, map->hex_side};
    hexagon.slope = (Size){(hexagon.tile.width - hexagon.side.width) / 2,
                           (hexagon.tile.height - hexagon.side.height) / 2};
    hexagon.step = (Size){hexagon.slope.width + hexagon.side.width,
                          hexagon.slope.height + hexagon.side.height};
    return hexagon;
}

int layout_round(double pixels)
{
    return (int)floor(pixels + 0.5);
}

static int isometric_origin(const TiledMap *map)
{
    return map->size.height * map->tile_size.width / 2;
}

static Rect staggered_bounds(const TiledMap *map, Rect cells)
{
    const Hexagon hexagon = hexagon_of(map);
    const Size tile = hexagon.tile;
    const Size step = hexagon.step;
    if (map->staggers_x)
        return (Rect){cells.x * step.width, cells.y * tile.height,
                      cells.width * step.width + hexagon.slope.width,
                      cells.height * tile.height + (cells.width > 1 ? step.height : 0)};
    return (Rect){cells.x * tile.width, cells.y * step.height,
                  cells.width * tile.width + (cells.height > 1 ? step.width : 0),
                  cells.height * step.height + hexagon.slope.height};
}

/* The top left corner of a cell, on an orthogonal or an oblique grid. */
static Point skewed_corner(const TiledMap *map, int x, int y)
{
    return (Point){x * map->tile_size.width + y * map->skew.x,
                   y * map->tile_size.height + x * map->skew.y};
}

static Rect skewed_bounds(const TiledMap *map, Rect cells)
{
    const Point corner = skewed_corner(map, cells.x, cells.y);
    const Point lean = {cells.height * map->skew.x, cells.width * map->skew.y};
    return (Rect){corner.x + MIN(lean.x, 0), corner.y + MIN(lean.y, 0),
                  cells.width * map->tile_size.width + ABS(lean.x),
                  cells.height * map->tile_size.height + ABS(lean.y)};
}

static Rect grid_bounds(const TiledMap *map)
{
    const Rect cells = map->cells;
    const Size tile = map->tile_size;
    if (map_has_rows(map))
        return skewed_bounds(map, cells);
    if (map->orientation != ORIENTATION_ISOMETRIC)
        return staggered_bounds(map, cells);
    const int side = cells.width + cells.height;
    return (Rect){(cells.x - cells.y - cells.height) * tile.width / 2 + isometric_origin(map),
                  (cells.x + cells.y) * tile.height / 2, side * tile.width / 2,
                  side * tile.height / 2};
}

Rect layout_canvas(const TiledMap *map)
{
    const Rect grid = grid_bounds(map);
    Rect canvas = grid;
    for (guint i = 0; i < map->layers->len; i++) {
        const Vector offset = ((const TiledLayer *)map->layers->pdata[i])->style.offset;
        const Point reach = {(int)copysign(ceil(fabs(offset.x)), offset.x),
                             (int)copysign(ceil(fabs(offset.y)), offset.y)};
        canvas =
            rect_union(canvas, (Rect){grid.x + reach.x, grid.y + reach.y, grid.width, grid.height});
    }
    return canvas;
}

Vector layout_cell_anchor(const TiledMap *map, Point cell)
{
    const Size tile = map->tile_size;
    if (map_has_rows(map)) {
        const Point below = skewed_corner(map, cell.x, cell.y + 1);
        return (Vector){below.x, below.y};
    }
    if (map->orientation == ORIENTATION_ISOMETRIC)
        return (Vector){floor_divide((cell.x - cell.y) * tile.width, 2) + isometric_origin(map) -
                            (tile.width >> 1),
                        (cell.x + cell.y + 2) * tile.height / 2.0};
    const Hexagon hexagon = hexagon_of(map);
    if (map->staggers_x)
        return (Vector){cell.x * hexagon.step.width,
                        (cell.y + 1) * hexagon.tile.height +
                            (layout_is_shifted(map, cell.x) ? hexagon.step.height : 0)};
    return (Vector){cell.x * hexagon.tile.width +
                        (layout_is_shifted(map, cell.y) ? hexagon.step.width : 0),
                    cell.y * hexagon.step.height + hexagon.tile.height};
}

static GArray *oblique_outline(const TiledMap *map)
{
    const Point points[] = {
        {0, 0}, skewed_corner(map, 0, -1), skewed_corner(map, 1, -1), skewed_corner(map, 1, 0)};
    GArray *outline = g_array_new(false, false, sizeof(Vector));
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        g_array_append_vals(outline, &(Vector){points[i].x, points[i].y}, 1);
    return outline;
}

GArray *layout_cell_outline(const TiledMap *map)
{
    if (map->orientation == ORIENTATION_OBLIQUE)
        return oblique_outline(map);

    /* On any other grid, a cell is a box with its corners cut off: a diamond or a hexagon. */
    Vector size = {map->tile_size.width, map->tile_size.height};
    Vector cut = {0, 0};
    if (map->orientation == ORIENTATION_ISOMETRIC) {
        cut = (Vector){size.x / 2, size.y / 2};
    } else if (map->orientation != ORIENTATION_ORTHOGONAL) {
        const Hexagon hexagon = hexagon_of(map);
        size = (Vector){hexagon.tile.width, hexagon.tile.height};
        cut = (Vector){hexagon.slope.width, hexagon.slope.height};
    }
    const Vector corners[] = {{0, -cut.y},
                              {0, cut.y - size.y},
                              {cut.x, -size.y},
                              {size.x - cut.x, -size.y},
                              {size.x, cut.y - size.y},
                              {size.x, -cut.y},
                              {size.x - cut.x, 0},
                              {cut.x, 0}};
    return g_array_append_vals(g_array_new(false, false, sizeof(Vector)), corners,
                               G_N_ELEMENTS(corners));
}

static int common_divisor(int a, int b)
{
    return b == 0 ? ABS(a) : common_divisor(b, a % b);
}

Size layout_period(const TiledMap *map)
{
    const Size tile = map->tile_size;
    if (map_has_rows(map))
        return (Size){common_divisor(tile.width, map->skew.x),
                      common_divisor(tile.height, map->skew.y)};
    if (map->orientation == ORIENTATION_ISOMETRIC)
        return (Size){tile.width % 2 ? tile.width : tile.width / 2,
                      tile.height % 2 ? tile.height : tile.height / 2};
    return hexagon_of(map).step;
}

static double within_reach(double pixels)
{
    return CLAMP(pixels, -2.0 * MAP_MAX_PIXELS, 2.0 * MAP_MAX_PIXELS);
}

Vector layout_object_anchor(const TiledMap *map, Vector position)
{
    const Size tile = map->tile_size;
    if (map->orientation == ORIENTATION_OBLIQUE)
        return (Vector){within_reach(position.x + position.y * map->skew.x / tile.height),
                        within_reach(position.y + position.x * map->skew.y / tile.width)};
    if (map->orientation != ORIENTATION_ISOMETRIC)
        return position;
    /* On an isometric map, Tiled measures both x and y so that a cell is one tile height long. */
    const Vector cell = {position.x / tile.height, position.y / tile.height};
    const double x = (cell.x - cell.y) * tile.width / 2 + isometric_origin(map);
    return (Vector){within_reach(x), (cell.x + cell.y) * tile.height / 2};
}

Vector layout_tile_object_corner(const TiledMap *map, const TiledObject *object)
{
    enum { BOTTOM_LEFT = 7, BOTTOM = 8 };
    int alignment = object->tile->tileset->alignment;
    if (alignment == 0)
        alignment = map->orientation == ORIENTATION_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    const int halves_across = (alignment - 1) % 3;
    const int halves_down = (alignment - 1) / 3;
    return (Vector){-object->size.x * halves_across / 2, -object->size.y * halves_down / 2};
}
