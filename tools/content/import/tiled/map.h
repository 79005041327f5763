/* Reads Tiled's maps, in any format and version, into one model. Each layer has its groups'
 * settings applied, each object its template's, and chunks are joined into one grid.
 * tileset.h reads tilesets, and node.h hides the difference between XML and JSON. */
#pragma once

#include "tools/content/import/rect_union.h"
#include "tools/content/import/tiled/tileset.h"
#include <tileboot/world.h>

/* Keeps every sum of a few positions within an int. */
enum { MAP_MAX_PIXELS = 1 << 22 };

typedef struct {
    double x, y;
} Vector;

typedef enum {
    ORIENTATION_ORTHOGONAL,
    ORIENTATION_ISOMETRIC,
    ORIENTATION_STAGGERED,
    ORIENTATION_HEXAGONAL,
    ORIENTATION_OBLIQUE
} Orientation;

/* In the order of their names in map.c. */
typedef enum {
    BLEND_NORMAL,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOUR_DODGE,
    BLEND_COLOUR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
} BlendMode;

typedef enum { LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE } LayerKind;

typedef struct {
    const Node *node;
    int id;
    const char *name, *class_name;
    PropertySet properties; /* its own, over its template's, its tile's and its class's */
    Vector position, size;
    ObjectShape shape;
    const GArray *points; /* Vector, from `position`: at least one of a polygon or a polyline */
    const char *text;
    double degrees, opacity;
    bool visible;
    const TiledTile *tile; /* or NULL */
    uint32_t flags;        /* GID_FLAGS */
    uint32_t unknown_gid;  /* that it has in place of a tile, or 0 */
} TiledObject;

/* A layer's own settings, combined with those of the groups that it is in. */
typedef struct {
    Vector offset, parallax;
    double opacity;
    uint32_t tint;
    bool visible;
    PropertySet properties;
} LayerStyle;

typedef struct {
    const Node *node;
    LayerKind kind;
    LayerStyle style;
    BlendMode mode; /* its own: as in Tiled, a group's has no effect */

    Rect cells;               /* LAYER_TILES: the columns and rows that it covers */
    uint32_t *gids;           /* row by row; NULL if it is scattered */
    GHashTable *unknown_gids; /* the set of those that have had their note */

    /* A layer whose tiles are far apart keeps only the cells that have one. */
    GArray *scattered_cells;    /* Point */
    GHashTable *scattered_gids; /* by map_cell_index() */

    GArray *objects; /* LAYER_OBJECTS: TiledObject, in the file's order */
    bool sorts_by_y; /* objects are drawn in order of y, not in the file's order */

    const Node *image; /* LAYER_IMAGE: NULL if it has none */
    bool repeats_x, repeats_y;
} TiledLayer;

typedef struct {
    const Node *node;
    Orientation orientation;
    Size size; /* in cells, as declared */
    Size tile_size;
    bool infinite;
    Rect cells; /* the columns and rows that the map has */
    bool draws_leftwards, draws_upwards;
    int hex_side;
    Point skew; /* oblique: x for each row, and y for each column */
    bool staggers_x, staggers_even;
    uint32_t background;
    Vector parallax_origin;
    PropertySet properties;
    GArray *tilesets;  /* TilesetUse */
    GPtrArray *layers; /* TiledLayer, from the back */
} TiledMap;

/* NULL on a fault. */
TiledMap *map_read(const Node *node);

/* Whether it is drawn in the plain rows of its render order. */
static inline bool map_has_rows(const TiledMap *map)
{
    return map->orientation == ORIENTATION_ORTHOGONAL || map->orientation == ORIENTATION_OBLIQUE;
}

static inline size_t map_cell_index(const TiledLayer *layer, Point cell)
{
    const Rect cells = layer->cells;
    return (size_t)(cell.y - cells.y) * (size_t)cells.width + (size_t)(cell.x - cells.x);
}

/* The cell must be one that the layer covers. */
static inline uint32_t map_gid_at(const TiledLayer *layer, Point cell)
{
    const size_t index = map_cell_index(layer, cell);
    if (layer->gids)
        return layer->gids[index];
    return GPOINTER_TO_UINT(g_hash_table_lookup(layer->scattered_gids, GSIZE_TO_POINTER(index)));
}

/* The tile for a gid at a cell of a layer. An unknown gid gives NULL, and a note. */
const TiledTile *map_tile(const TiledMap *map, const TiledLayer *layer, uint32_t gid, Point cell);

/* A tile's collision shapes, as TiledObjects that have extent; NULL if it has none. */
const GArray *map_tile_shapes(const TiledTile *tile);

/* False for text, a point, and any other shape of no size. */
bool map_object_has_extent(const TiledObject *object);

/* Parts of map_read(). */
void map_read_tiles(const TiledMap *map, TiledLayer *layer);
void map_decode_gids(const Node *data, const Node *node, Rect cells, uint32_t *gids);
void map_read_objects(const TiledMap *map, TiledLayer *layer);
double map_pixels(const Node *node, const char *key, double fallback);
