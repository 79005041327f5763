/* How much each shade matters, while a palette is being chosen. */
#pragma once

#include "tools/content/palette/glazes.h"

typedef struct {
    uint32_t group : 24; /* the number of the one that last mapped the shade */
    uint32_t index : 8;
} MappedShade;

/* Tables with an entry for every shade. They are large, so the groups take turns with them. */
typedef struct {
    double weights[SHADE_COUNT];        /* in pixels; all 0 between groups */
    GArray *counted;                    /* Shade: those that were given a weight */
    MappedShade mapped[2][SHADE_COUNT]; /* by `keyed`, then by Shade */
} ShadeTables;

typedef struct {
    const GArray *blends; /* Blend */
    double weight;        /* of each */
} SeenBlends;

/* Leaves out glazes, clear pixels and `ignored`. */
void weights_add_art(ShadeTables *tables, Art art, unsigned weight, Shade ignored);

/* `seen` holds SeenBlends. */
void weights_add_seen_blends(ShadeTables *tables, const GArray *seen);

enum { BACKDROP_SAMPLES = 512 };

/* Shades that stand for all that something translucent may be put over. */
typedef struct {
    Shade shades[BACKDROP_SAMPLES];
} Backdrops;

Backdrops weights_sample(const ShadeTables *tables);

/* Adds each of `fronts` over the backdrops, at a quarter, a half and three quarters. */
void weights_add_mixes(ShadeTables *tables, const Backdrops *backdrops, Art fronts);

/* Adds what each glaze would make of the backdrops. */
void weights_add_possible_blends(ShadeTables *tables, const Backdrops *backdrops,
                                 const Glazes *glazes, bool only_roaming);

void weights_forget(ShadeTables *tables);
