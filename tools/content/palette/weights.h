/* How much each RGB666 colour matters, while a palette is being chosen. */
#pragma once

#include "tools/content/palette/blend_palette.h"

typedef struct {
    uint32_t group : 24; /* the number of the one that last mapped the RGB666 colour */
    uint32_t index : 8;
} MappedRgb666;

/* Tables with an entry for every RGB666 colour. They are large, so the groups take turns with them.
 */
typedef struct {
    double weights[RGB666_COUNT];         /* in pixels; all 0 between groups */
    GArray *counted;                      /* Rgb666: those that were given a weight */
    MappedRgb666 mapped[2][RGB666_COUNT]; /* by `keyed`, then by Rgb666 */
} Rgb666Tables;

typedef struct {
    const GArray *blends; /* Blend */
    double weight;        /* of each */
} SeenBlends;

/* Leaves out translucent colours, clear pixels and `ignored`. */
void weights_add_art(Rgb666Tables *tables, Art art, unsigned weight, Pixel ignored);

/* `seen` holds SeenBlends. */
void weights_add_seen_blends(Rgb666Tables *tables, const GArray *seen);

enum { BACKDROP_SAMPLES = 512 };

/* Colours that stand for all that something translucent may be put over. */
typedef struct {
    Rgb666 colours[BACKDROP_SAMPLES];
} Backdrops;

Backdrops weights_sample(const Rgb666Tables *tables);

/* Adds each of `fronts` over the backdrops, at a quarter, a half and three quarters. */
void weights_add_mixes(Rgb666Tables *tables, const Backdrops *backdrops, Art fronts);

/* Adds what each translucent colour would make of the backdrops. */
void weights_add_possible_blends(Rgb666Tables *tables, const Backdrops *backdrops,
                                 const BlendPalette *blend_palette, bool only_roaming);

void weights_forget(Rgb666Tables *tables);
