/* An .aseprite file's layers, cels and palettes, by docs/ase-file-specs.md in Aseprite's source. A
 * cel is what one layer holds in one frame. Pixels stay compressed until a frame is drawn.
 *
 * Here a colour is 0xAARRGGBB and, as in Aseprite, not premultiplied: that would lose the low bits
 * that some blend modes magnify. */
#pragma once

#include "tools/content/import/aseprite/aseprite.h"

/* Bytes a pixel. */
typedef enum { ASE_INDEXED = 1, ASE_GREY = 2, ASE_RGBA = 4 } AseDepth;

enum { ASE_BLEND_NORMAL, ASE_BLEND_HUE = 12, ASE_BLEND_LUMINOSITY = 15, ASE_BLEND_COUNT = 19 };

/* A part of the file. */
typedef struct {
    const uint8_t *data;
    size_t size;
} AseBytes;

typedef struct {
    uint32_t id, x_flip, y_flip, diagonal_flip;
} AseTileMasks;

typedef struct {
    Rect area; /* its size counts tiles if the layer has a tileset */
    uint8_t opacity;
    int z_index;
    bool is_compressed;
    AseBytes content; /* pixels, or tiles of 32 bits */
    AseTileMasks masks;
} AseCel;

typedef struct {
    Size tile_size;
    uint32_t tile_count;
    bool zero_is_empty;
    AseBytes content;      /* the tiles, one below another */
    const uint8_t *pixels; /* the same, once they have been unpacked */
} AseTileset;

typedef struct {
    const char *name;
    int order; /* among the layers that its cels' z-indices can move them past */
    bool is_background;
    int blend_mode;
    uint8_t opacity;
    AseTileset *tileset; /* or NULL */
    GPtrArray *layers;   /* AseLayer, if it is a group that is blended as one; else NULL */
    const AseCel **cels; /* by frame; NULL where it has none */
} AseLayer;

typedef struct {
    uint32_t colours[PALETTE_SIZE];
} AsePalette;

typedef struct {
    int milliseconds;
    const AsePalette *palette;
} AseFrame;

typedef struct {
    Job *job;
    const char *place;
    Size size;
    AseDepth depth;
    uint8_t transparent_index;
    int frame_count;
    AseFrame *frames;
    GPtrArray *layers; /* AseLayer: the visible ones that are in no blended group, back to front */
    int group_depth;   /* of the blended groups */
    GArray *tags;      /* AsepriteTag */
} AseFile;

/* NULL on a fault. The result points into the bytes. */
const AseFile *ase_file_read(Job *job, const char *place, GBytes *bytes);

/* Replaces the pixels of `canvas`, which has the file's size, and leaves them premultiplied. False
 * on a fault. */
bool ase_draw_frame(const AseFile *file, int frame, const AsePalette *palette, const Image *canvas);

void ase_blend_row(uint32_t *canvas, const uint32_t *source, int width, int mode, int opacity);

/* The product of two fractions of 255. */
static inline int ase_scale(int a, int b)
{
    return (a * b + UINT8_MAX / 2) / UINT8_MAX;
}
