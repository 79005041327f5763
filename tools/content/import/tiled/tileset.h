/* Tiled's tilesets. Files are read only when a tile is asked for, so that a map is not refused
 * over a tileset that it lists and never uses. */
#pragma once

#include "tools/content/import/tiled/node_image.h"
#include "tools/content/import/tiled/properties.h"

/* The top bits of a gid. On a hexagonal grid the last two turn by 60 and 120 degrees. */
#define GID_FLIP_X        0x80000000U
#define GID_FLIP_Y        0x40000000U
#define GID_FLIP_DIAGONAL 0x20000000U
#define GID_TURN_120      0x10000000U
#define GID_FLAGS         0xF0000000U

typedef struct Tileset Tileset;

/* One step of an animation: what Tiled calls a <frame>. */
typedef struct {
    int tile_id;
    int milliseconds;
} TileStep;

enum { TILE_MAX_STEPS = 4096 }; /* of an animation */

typedef struct {
    Tileset *tileset;
    int id;
    const char *class_name;
    PropertySet properties; /* over its class's defaults */
    PropertySet own_properties;
    GArray *steps;         /* TileStep; NULL unless it is animated */
    const Node *node;      /* of a tile with an image of its own */
    const Node *collision; /* the <objectgroup> of its collision shapes, or NULL */
    GArray *shapes;        /* see map_tile_shapes() */

    const Image *image; /* with `area`, set once tileset_tile() has returned it */
    Rect area;
} TiledTile;

struct Tileset {
    const Node *node;
    const char *name;
    PropertySet properties;
    Size tile_size;
    Size isometric_grid; /* on which its collision shapes lie; 0 by 0 if they are upright */
    int margin, spacing;
    Point offset;
    int alignment;     /* of objects: 0 for the map's default, else 1 to 9 in reading order */
    bool fits_grid;    /* tiles are drawn at the size of the map's grid */
    bool keeps_aspect; /* when they are scaled */

    const Image *image; /* NULL for a collection of images */
    int columns, rows;
    int id_count;      /* one more than the highest id */
    GHashTable *tiles; /* TiledTile by id: those with a <tile> element, and those asked for */
};

/* A tileset, and the gid that its first tile has in one map or template. */
typedef struct {
    uint32_t first_gid;
    const Node *node;
    Tileset *tileset; /* once it has been read */
} TilesetUse;

/* From a <tileset> that is a definition, or a reference to a file. NULL on a fault. */
Tileset *tileset_read(const Node *node);

/* NULL if there is no such tile, or on a fault. */
const TiledTile *tileset_tile(Tileset *tileset, int id);

/* The ids in `tiles`, as ints, rising. The caller unrefs the result. */
GArray *tileset_known_ids(const Tileset *tileset);

/* What an animated tile shows at a step. NULL on a fault. */
const TiledTile *tileset_step(const TiledTile *tile, guint step);

/* The TilesetUse of each <tileset> in a map or template, by rising first gid. */
GArray *tileset_uses(const Node *owner);
Tileset *tileset_of_use(TilesetUse *use);

/* NULL if no tileset has it, or on a fault. */
const TiledTile *tileset_find_gid(const GArray *uses, uint32_t gid);
