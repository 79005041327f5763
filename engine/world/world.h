/* Worlds: the maps of a pack, opened for play. This folder answers questions about their tiles and
 * objects, moves boxes through them, and shows them through views (view.h).
 *
 * A World points at the pack's records, and adds what can change or is worked out once. */
#pragma once

#include "engine/draw/plane.h"
#include "formats/pack_logic.h"
#include <tileboot/mover.h>

/* How many changed cells a world remembers. A view that has missed more redraws everything. A power
 * of two. */
enum { WORLD_CHANGES_KEPT = 32 };

/* The bit that layers share until layer_mask() gives them one each. */
#define UNNAMED_LAYERS (1U << 31)

struct Layer {
    World *world;
    const PackLayer *record;
    const uint16_t *grid;           /* NULL unless it is a tile layer */
    uint16_t *own_grid, *own_cells; /* a dynamic layer's copies of its grid and its plane's */
    Point corner;                   /* of its cell (0, 0) */
    uint8_t kind;                   /* SHAPE_SOLID and SHAPE_PLATFORM */
    bool has_switched_on;           /* object_set_solid() has made one of its objects solid */
    LayerMask mask;                 /* one bit */
    const Layer *next_barrier;      /* the next in the world's `with_cells` or `with_shapes` */
};

typedef struct {
    int plane;
    Point cell;
} CellChange;

/* What object_set_solid() has said of an object. */
enum { NOT_SWITCHED, SWITCHED_OFF, SWITCHED_ON };

/* See solid_movers.h. */
typedef struct {
    Edges edges, before;
    const Layer *layer; /* or NULL */
    uint32_t id, last_step;
    uint8_t kind;
    bool has_moved; /* from `before`, at `last_step` */
} SolidMover;

struct World {
    const PackWorld *record;
    Plane *planes;
    int plane_count;
    int background_count;         /* the planes before the foreground */
    const uint32_t *cell_offsets; /* see PackWorld; NULL if it has none */
    Layer *layers;
    TilesetInfo *tilesets;
    Tile *tiles;
    uint8_t *tile_kinds;
    Object *objects;

    /* What can stop a box now: see solids.h. */
    const PackSolids *solids;              /* or NULL */
    const Layer *with_cells, *with_shapes; /* each is a linked list of tile layers */
    bool objects_stop, has_platforms;
    bool has_rects; /* there is more than `with_cells` */
    uint8_t *object_switches;
    SolidMover *solid_movers;
    int solid_mover_count;
    int mask_count; /* the bits that layer_mask() has given out */

    uint32_t change_count; /* since the world was opened */
    CellChange changes[WORLD_CHANGES_KEPT];
};

/* Where a cell of the map is in a layer's grid. */
static inline int world_cell_index(const World *world, int column, int row)
{
    const int columns = world->record->columns;
    const uint32_t *offsets = world->cell_offsets;
    return offsets ? (int)(offsets[column] + offsets[columns + row]) : row * columns + column;
}

Properties properties_of(const World *world, uint32_t set);

World *world_open(const Pack *pack, const PackWorld *record);

/* The part of world_open() that comes after the planes. */
void logic_open(World *world, const Pack *pack);

/* Lists the layers that can stop a box now, so that a move looks at no others. */
void barriers_list(World *world);
