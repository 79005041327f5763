/* What the bake keeps of a map for a game: which tile is where (logic.c, squeeze.c), what can stop
 * a box (solids.c, buckets.c), and notes on what looks meant but has no effect (notes.c). */
#pragma once

#include "formats/pack_logic.h"
#include "tools/content/bake/baked.h"

typedef struct {
    const TiledLayer *layer;
    uint32_t flags;       /* PACK_LAYER_... */
    uint16_t *grid;       /* NULL unless it is a tile layer */
    int plane;            /* or PACK_NONE */
    uint16_t *tile_cells; /* or NULL */
} BakedLayer;

/* See PackTile. */
typedef struct {
    const TiledTile *tile;
    uint32_t flips; /* GID_FLAGS */
    uint32_t unflipped;
    uint32_t first_shape, shape_count;
    bool stops; /* it or one of its shapes is solid or a platform, whatever the layer */
} BakedTile;

typedef struct {
    PackSolids header;                     /* all but its lists */
    GArray *shapes;                        /* PackShape: the tiles', then the objects' */
    GArray *rects;                         /* Edges */
    GArray *slant;                         /* PackSlant */
    GArray *bucket_starts, *bucket_shapes; /* uint32_t */
} BakedSolids;

enum { FLIP_COMBINATIONS = 16 };

struct BakedLogic {
    size_t cell_count;                           /* of each layer's grid */
    GArray *cell_offsets;                        /* uint32_t: see PackWorld */
    GArray *layers;                              /* BakedLayer: those of tiles, then the others */
    GArray *tiles;                               /* BakedTile */
    GHashTable *tile_numbers[FLIP_COMBINATIONS]; /* by TiledTile; the first has the unflipped */
    BakedSolids solids;
};

/* Sets the logic's `cell_count` and `cell_offsets`. */
void squeeze_grids(Job *job, const TiledMap *map, BakedLogic *logic);

/* SHAPE_SOLID and SHAPE_PLATFORM, as the properties have them. */
unsigned solids_kind(PropertySet properties);

/* Whether the map can make the object stop a box. It cannot for a sprite, which the game moves. */
bool solids_can_stop(const TiledLayer *layer, const TiledObject *object);

/* Fills the logic's solids, its tiles' shapes and its layers' flags. */
void solids_bake(Job *job, const BakedWorld *world);

/* Lists the shapes from `first` on in buckets. */
void buckets_fill(Job *job, BakedSolids *solids, guint first);

void notes_on_logic(const BakedWorld *world);

static inline Edges edges_union(Edges a, Edges b)
{
    return (Edges){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                   MAX(a.bottom, b.bottom)};
}

/* Adding this to a position in Tiled's pixels on the layer gives the world's. */
static inline Vector logic_layer_origin(const BakedWorld *world, const TiledLayer *layer)
{
    return (Vector){layer->style.offset.x - world->canvas.x,
                    layer->style.offset.y - world->canvas.y};
}
