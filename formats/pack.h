/* formats/ has what the command and the kernel both know: the pack, boot options, recordings, saves
 * and log lines. It touches no hardware and no files.
 *
 * The pack: every asset of an image in one file, which the kernel uses where GRUB left it.
 *
 * It is little-endian, and every record and list starts on a multiple of 4 bytes. A pack is made
 * anew with each image, by the tools that came with its kernel, so the layout is free to change.
 * Nothing may be read from one before pack_check() has passed it. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <tileboot/assets.h>
#include <tileboot/palette.h>

#define PACK_MAGIC "TILEPAK1"

enum {
    PACK_ALIGNMENT = 4,
    PACK_MAX_SIZE = 1 << 30,
    PACK_MAX_COORDINATE = 1 << 24, /* of any position, and of a plane or world, in pixels */
    PACK_MAX_IMAGE_SIDE = 1 << 14, /* of a cell, a tile or a picture */
    PACK_MAX_PARALLAX = 32 << 16,
    PACK_MAX_ID = UINT16_MAX, /* of a plane's cells and a world's tiles */
    PACK_NONE = -1,
};

/* A list elsewhere in the pack. Text is a list of chars with its NUL; an empty list reads as "". */
typedef struct {
    int32_t offset; /* from this field itself, so that a record needs no base address */
    uint32_t count; /* of items, not bytes */
} PackList;

typedef struct {
    char magic[sizeof PACK_MAGIC - 1];
    uint32_t size;      /* of the whole pack; a multiple of PACK_ALIGNMENT */
    uint32_t checksum;  /* see pack_checksum() */
    PackList options;   /* text: the boot options */
    PackList recording; /* text: input to replay; an empty list if there is none */
    PackList keymap;    /* Keymap: one if the options name one */
    PackList palettes;  /* Palette: at least one; the first is on the screen at boot */
    PackList assets;    /* PackAsset */
} Pack;

enum {
    PACK_ASSET_PRIVATE = 1 << 0,  /* only other assets use it: a game cannot load it by name */
    PACK_ASSET_REPEATED = 1 << 1, /* an earlier asset is the same file, with another palette */
};

typedef struct {
    PackList name; /* text */
    uint32_t kind; /* AssetKind */
    uint32_t flags;
    uint32_t palette; /* an index into the pack's palettes */
    PackList record;  /* one record of its kind, such as a PackWorld */
} PackAsset;

/* A row of the table of kinds. Code that must know every kind switches on an AssetKind without a
 * default, so that it does not compile until it knows a new one. */
typedef struct {
    const char *noun;  /* what messages call it */
    const char *fault; /* what pack_check() says of a bad one */
    size_t record_size;
    bool (*is_valid)(const Pack *pack, const void *record);
    bool has_palette; /* loading it selects its palette */
} PackKind;

/* All zeros for a number that is no kind. */
PackKind pack_kind(AssetKind kind);

/* An animation's timing is a list of uint32_t: the millisecond at which each step ends, rising from
 * above 0. It repeats after the last. One that plays once has a last step that ends at PACK_NEVER.
 */
enum { PACK_NEVER = INT32_MAX /* 24 days */ };

typedef struct {
    int32_t x, y, width, height; /* inside the picture; all 0 for a gap in a tileset's ids */
    PackList name;               /* text: the tile's class, or the tag's name */
    PackList ends;               /* its animation's timing; empty if it has none */
    PackList steps;              /* uint32_t: a frame for each of `ends` */
} PackFrame;

/* Soft alpha. A blend index names one of a palette group's translucent colours, counting from 1.
 * Both lists are empty for art that has none. */
typedef struct {
    PackList pixels; /* uint8_t: a blend index for each pixel, or 0 */
    PackList table;  /* uint8_t: [blend index][colour behind] is the colour to show */
} PackSoftAlpha;

typedef struct {
    int32_t width, height;
    PackList pixels;          /* uint8_t, row by row; with soft alpha cut at 50% */
    PackList frames;          /* PackFrame: at least one */
    uint32_t tag_count;       /* the last so many frames only name and animate those before them */
    PackSoftAlpha soft_alpha; /* a sprite blends these in place of its pixels */
} PackPicture;

/* An animated cell. Cells that change in step share a timing, so that the cost of a tick follows
 * the number of timings and not the size of the map. */
typedef struct {
    uint32_t timing;     /* an index into the world's timings */
    uint32_t first_step; /* where its ids begin in the plane's steps: one for each timing step */
} PackAnimation;

enum {
    PACK_PLANE_REPEATS_X = 1 << 0, /* the whole grid repeats without end */
    PACK_PLANE_REPEATS_Y = 1 << 1,
    PACK_PLANE_FOREGROUND = 1 << 2, /* this plane and all after it are in front of sprites */
};

/* A grid of cells. A cell's id says what it is:
 *     0                         empty
 *     1 to translucent_count    partial, with blend indices at some of its transparent pixels
 *     up to partial_count       partial: colour 0 is transparent
 *     up to still_count         solid
 *     still_count + 1 + n       animations[n]
 *
 * As in Tiled, a plane is in its own place when the view's centre is on the world's parallax
 * origin. Otherwise it is shifted by (1 - parallax) * (centre - origin), rounded down; the centre
 * is the camera plus half the view's size, rounded down. */
typedef struct {
    int32_t x, y; /* the world's pixel at the grid's top left corner */
    int32_t columns, rows;
    int32_t cell_width, cell_height;
    int32_t parallax_x, parallax_y; /* 16.16 */
    uint32_t flags;
    uint32_t translucent_count, partial_count, still_count;
    PackList grid;       /* uint16_t ids, row by row */
    PackList pixels;     /* uint8_t: cells 1 to still_count, one after another, each row by row */
    PackList animations; /* PackAnimation */
    PackList steps;      /* uint16_t: ids up to still_count */
    PackSoftAlpha soft_alpha; /* of cells 1 to translucent_count */
} PackPlane;

typedef struct {
    int32_t width, height; /* in pixels; planes are clipped to this */
    uint32_t background;   /* the colour around the world and behind its planes */
    int32_t parallax_origin_x, parallax_origin_y;
    PackList planes;  /* PackPlane, from the back */
    PackList timings; /* PackList: each a timing */

    /* The logic: see pack_logic.h. Its lists are empty in an image that only shows the map. */
    int32_t grid_x, grid_y; /* the world's pixel at the top left corner of cell (0, 0) */
    int32_t columns, rows;
    int32_t tile_width, tile_height; /* at least 1 */

    /* uint32_t: one for each column, then one for each row. A cell's index in a layer's grid is the
     * sum of its two, so that empty lines can share one. Empty if the grids are row by row. */
    PackList cell_offsets;

    PackList class_name;
    uint32_t properties;
    PackList layers;         /* PackLayer: those of tiles, then the others */
    PackList tilesets;       /* PackTileset */
    PackList tiles;          /* PackTile */
    PackList objects;        /* PackObject */
    PackList objects_by_id;  /* uint32_t: indices */
    PackList property_table; /* PackProperty */
    PackList property_sets;  /* PackPropertySet */
    PackList solids;         /* one PackSolids, or none */
} PackWorld;

static inline const void *pack_items(const PackList *list)
{
    return (const char *)list + list->offset;
}

static inline const char *pack_text(const PackList *list)
{
    return list->count > 0 ? pack_items(list) : "";
}

/* Of everything after the `checksum` field, up to `size`. */
uint32_t pack_checksum(const Pack *pack);

/* NULL if these bytes are a valid pack, else what is wrong. After a pass, nothing that the engine
 * does with the pack reads outside it. Bytes beyond the pack's own size are ignored. */
const char *pack_check(const void *bytes, size_t size);
