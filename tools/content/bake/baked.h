/* Assets as the bake leaves them: in their final shape, but still in the DAC's full colour, since
 * a palette is chosen only when every asset that shares it is known. */
#pragma once

#include "formats/pack.h"
#include "tools/content/bake/timing.h"
#include "tools/content/import/qbasic/qbasic.h"
#include "tools/content/import/tiled/map.h"
#include "tools/content/palette/colours.h"

typedef struct {
    Rect area;
    const char *name;
    const Timing *timing; /* or NULL */
    const GArray *steps;  /* TileStep */
} BakedFrame;

typedef struct {
    Size size;
    Art art;        /* with soft alpha cut at 50% */
    Art soft_alpha; /* the translucent pixels, and 0 for the rest; empty if there are none */
    const uint8_t *indices; /* in place of `art`, for a QBasic picture */
    const Palette *palette; /* the one that the file brings, or NULL */
    GArray *frames;         /* BakedFrame */
    guint tag_count;        /* the last so many frames stand for Aseprite's tags */
    const Tileset *tileset; /* the one that it was made from, or NULL */
} BakedPicture;

typedef struct {
    PackPlane header; /* all but its lists */
    uint16_t *grid;
    GArray *cells;      /* Art: cells 1 to still_count */
    GArray *animations; /* PackAnimation */
    GArray *steps;      /* uint16_t */
} BakedPlane;

typedef struct BakedLogic BakedLogic; /* see logic.h */

typedef struct {
    const TiledMap *map;
    Rect canvas; /* the world, in Tiled's pixels */
    Rgb666 background;
    GPtrArray *planes;  /* BakedPlane */
    GPtrArray *timings; /* Timing */

    BakedLogic *logic; /* NULL unless the map is for a game */
} BakedWorld;

/* From premultiplied ARGB to an opaque or clear pixel: alpha is cut at 50%. */
static inline Pixel keyed_pixel_from_argb(uint32_t pixel)
{
    const uint32_t alpha = argb_alpha(pixel);
    if (alpha == UINT8_MAX)
        return rgb666_from_rgb(pixel);
    if (alpha <= UINT8_MAX / 2)
        return PIXEL_CLEAR;
    Rgb666 rgb666 = 0;
    for (int shift = 16; shift >= 0; shift -= 8)
        rgb666 =
            rgb666 << 6 | MIN((pixel >> shift & UINT8_MAX) * UINT8_MAX / alpha, UINT8_MAX) >> 2;
    return rgb666;
}

/* The same, but soft alpha is kept, unless it is so near clear or opaque that the DAC would show no
 * difference. */
static inline Pixel pixel_from_argb(uint32_t pixel)
{
    enum { UNSEEN_ALPHA = 1 };
    const uint32_t alpha = argb_alpha(pixel);
    const bool is_soft = alpha > UNSEEN_ALPHA && alpha < UINT8_MAX - UNSEEN_ALPHA;
    return is_soft ? pixel : keyed_pixel_from_argb(pixel);
}

/* A sample of the colours that a world's translucent pixels make of what is behind them. */
typedef struct {
    Art shown;    /* those that reach the screen */
    Art covered;  /* those that a nearer plane blends again */
    double share; /* of the world's pixels, the part that are blends: 0 to 1 */
} WorldBlends;

WorldBlends bake_blends(Job *job, const BakedWorld *world);

/* The mean error, as in ColoursFit, of a sample of the blends that reach the screen. */
double bake_blend_error(const BakedWorld *world, Colours *settled);

/* Each returns NULL on a fault. */
BakedWorld *bake_world(Job *job, const char *name, const TiledMap *map);
BakedPicture *bake_image(Job *job, const char *place, const Image *image, bool keyed);
BakedPicture *bake_tileset(Job *job, Tileset *tileset);
BakedPicture *bake_indexed(Job *job, const IndexedPicture *source);
BakedPicture *bake_swatch(Job *job, const Palette *palette);

/* Packs the frames into rows, as in a texture atlas, and returns the size that they take. */
Size bake_shelve(GArray *frames);

/* Whether the object is left out of the planes, for the game to draw. */
bool object_is_sprite(const TiledLayer *layer, const TiledObject *object);
