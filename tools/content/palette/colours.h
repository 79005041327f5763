/* Chooses one palette for the assets of a palette group, and turns their RGB666 colours into its
 * indices.
 *
 * The order of calls: say what each asset needs, then colours_settle(), then colours_map(). */
#pragma once

#include "tools/content/palette/weights.h"
#include <tileboot/palette.h>

typedef struct {
    Job *job;
    Rgb666Tables *tables;
    uint32_t number; /* from 1 */

    /* What the assets need. */
    bool taken[PALETTE_SIZE]; /* indices that keep their colours when the rest are chosen */
    bool has_rgb666, has_indices;
    const Palette *offered;      /* by the group's first palette file, or NULL */
    BlendPalette *blend_palette; /* NULL if there are none */
    GArray *seen;                /* SeenBlends; NULL without translucent colours */

    /* The result. */
    Palette palette;
    bool pinned; /* it was given, not chosen */
    GBytes *blend_table;
} Colours;

/* `previous` is the group before, which must have been settled, or NULL. */
Colours *colours_new(Job *job, const Colours *previous);

/* Asks for the RGB666 colours of `art`. If there are too many, those with more weight stay closer.
 */
void colours_count(Colours *colours, Art art, unsigned weight);

/* Asks for the translucent colours of `art`. It `roams` if a game may put it over anything. */
void colours_count_translucent(Colours *colours, Art art, bool roams);

/* Asks for the Blends that those translucent colours are known to make, each with this weight. The
 * list must last until colours_blend_table(). */
void colours_count_blends(Colours *colours, const GArray *blends, double weight);

/* For pixels that are indices already: no RGB666 colour is given one of these indices. */
void colours_keep_indices(Colours *colours, const uint8_t *indices, size_t count);

/* The colours for kept indices, in place of the VGA's defaults. If the group keeps no indices, this
 * is its whole palette. Only the first offer counts. */
void colours_offer(Colours *colours, const Palette *palette);

/* `given` is a palette to use whatever the assets need, or NULL. */
void colours_settle(Colours *colours, const Palette *given);

/* Of an RGB666 colour that is neither clear nor a translucent colour. `keyed` is as in Art. */
uint8_t colours_index_of(Colours *colours, Rgb666 rgb666, bool keyed);

/* A translucent colour becomes 0, like a clear pixel: blend_palette_map() has the rest. */
void colours_map(Colours *colours, Art art, uint8_t *indices);

/* For a group with translucent colours: the table of a PackSoftAlpha. */
GBytes *colours_blend_table(Colours *colours);

/* How well the palette serves some art. */
typedef struct {
    unsigned wanted, shown; /* distinct colours */
    double error;           /* the mean square, for one channel of a pixel, in the DAC's levels */
} ColoursFit;

/* Call it once every group has been settled. */
ColoursFit colours_fit(Colours *colours, const Art *pieces, size_t count);
