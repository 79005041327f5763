/* The records of a world's logic, which PackWorld lists.
 *
 * What many records share is stored once, in a table, and they refer to it by index or by number.
 * A number is 1 + an index, or 0 for none. Each record's `properties` is a set's number. */
#pragma once

#include "formats/pack.h"

enum { PACK_MAX_BUCKET_BITS = 22, PACK_BUCKET_MARGIN = 32 };

typedef struct PackProperty {
    PackList name, text;
    int32_t number, fixed;
    uint32_t members; /* a set's number: a class's members, or a list's items named "0", "1"... */
} PackProperty;

/* Some of the world's property table, in order of name, over the set that they inherit from. */
typedef struct {
    uint32_t first, count;
    uint32_t inherited;  /* a lower number than its own */
    uint32_t name_count; /* with those that it inherits */
} PackPropertySet;

typedef struct {
    PackList name, class_name;
    uint32_t properties;
} PackTileset;

typedef struct {
    int32_t id;
    PackList class_name;
    uint32_t properties;
    uint32_t tileset; /* a number */

    /* A tile with collision shapes has a record for each way in which the map flips it. Those
     * records have the number of the unflipped one here. */
    uint32_t unflipped;
    uint32_t first_shape, shape_count; /* with none, it fills its cell */
} PackTile;

enum {
    PACK_LAYER_HIDDEN = 1 << 0,
    PACK_LAYER_PASSABLE = 1 << 1, /* nothing in it stops a box, unless the layer itself does */
    PACK_LAYER_SHAPED = 1 << 2,   /* it has objects or tiles with shapes, or may come to */
};

typedef struct {
    PackList name, class_name;
    uint32_t properties;
    uint32_t flags;
    Point offset;
    uint32_t first_object, object_count;

    /* uint16_t: a tile's number for each of the world's cells. Empty unless it is a tile layer
     * that is not `drawn_only`. */
    PackList grid;

    /* For a dynamic layer: its own plane, whose grid matches cell for cell, and for each of the
     * world's tiles the uint16_t id that shows it there (0 if none does). Else PACK_NONE. */
    int32_t plane;
    PackList tile_cells;
} PackLayer;

/* See Object, in <tileboot/world.h>. */
typedef struct {
    int32_t id;
    PackList name, class_name, text;
    int32_t x, y, width, height;
    Rect bounds;
    PackList points; /* Point */
    uint32_t properties;
    int32_t sheet; /* an index into the pack's assets, of a picture; or PACK_NONE */
    uint32_t frame;
    uint16_t tile; /* a number */
    uint16_t angle;
    uint8_t flip, shape, hidden;
} PackObject;

/* A rectangle. The right and the bottom are just outside it. */
typedef struct {
    int32_t left, top, right, bottom;
} Edges;

enum {
    SHAPE_SOLID = 1 << 0,
    SHAPE_PLATFORM = 1 << 1,
    SHAPE_SLOPED = 1 << 2,     /* some of its outline is neither level nor upright */
    SHAPE_INHERITS = 1 << 3,   /* it is solid, or a platform, if its tile or its layer is */
    SHAPE_STARTS_OFF = 1 << 4, /* an object's: it stops nothing until object_set_solid() */
};

/* The pixels of an object, or of one of a tile's collision shapes.
 *
 * They are cut into collision rectangles, by vertical cuts only, so that the top of a rectangle is
 * always a surface. The rectangles go from left to right, and any two have either the same columns
 * or none in common.
 *
 *         ####             3333
 *       ######    ->     223333
 *     ########         11223333
 */
typedef struct {
    Edges bounds;                    /* in the world, or from the corner of the tile's cell */
    uint32_t first_rect, rect_count; /* with none, it fills its bounds */
    uint32_t flags : 8;              /* SHAPE_... */
    uint32_t layer : 24;             /* an object's: an index */
    uint32_t object;                 /* the same */
} PackShape;

/* Where the cells are on a grid that is not orthogonal. Every grid repeats after two cells. */
typedef struct {
    Point across, down; /* to the cell two columns on, and two rows on */
    Point corners[4];   /* of the boxes of cells (0, 0), (1, 0), (0, 1) and (1, 1) */
} PackSlant;

/* A spatial hash, which finds the objects' shapes near a place. The world is cut into squares, and
 * each square has a bucket that lists shapes. The table of buckets repeats across the world, so its
 * size follows the number of shapes and not the distances between them.
 *
 *     +- - - - - - -+     A shape is listed in every square that its bounds touch, once they
 *     |  margin     |     are enlarged up and to the left by PACK_BUCKET_MARGIN. So an area
 *     |      +------+     that is no larger than the margin needs only the bucket of its top
 *     |      |shape |     left corner.
 *     +- - - +------+
 */
typedef struct {
    uint32_t shift;                 /* a square's side is 1 << shift */
    uint32_t column_bits, row_bits; /* of the table */
    PackList starts;                /* uint32_t: indices into `shapes`, and one for the end */
    PackList shapes;                /* uint32_t: indices */
} PackBuckets;

/* The shapes of a world's tiles and objects. */
typedef struct {
    PackList shapes; /* PackShape */
    PackList rects;  /* Edges: from the top left corner of a shape's bounds */
    uint32_t flags;  /* those of all the shapes together */
    Edges reach;     /* around a cell and all the tiles' shapes */
    PackList slant;  /* one PackSlant, or none on an orthogonal grid */
    PackBuckets buckets;
} PackSolids;
