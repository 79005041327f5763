/* Chooses one palette for the assets of a palette group, and turns their pixels into its indices.
 * First say what each asset needs, then call colours_settle(), and then colours_map().
 *
 *     opaque pixels -------> histogram.h ---> k_means.h, if ---> palette --+
 *                                ^            there are too many           |
 *                                | what blending makes                     +--> blend table
 *     translucent pixels --> blend_palette.h ------------------------------+
 *
 * The *scenery* is what most blends have behind them: the group's worlds, or else its largest
 * picture. Its blends get indices first, with no regard to the other pictures, so that a game's
 * screenshots stay as they were when it gains a sprite.
 */
#pragma once

#include "tools/content/palette/blend_palette.h"
#include "tools/content/palette/histogram.h"
#include <tileboot/palette.h>

typedef struct ColourTables ColourTables;

typedef struct {
    Job *job;
    ColourTables *tables;
    uint32_t number; /* of the group, from 1 */

    /* What the assets need. */
    bool taken[PALETTE_SIZE]; /* indices that keep their colours when the rest are chosen */
    bool has_art, has_indices;
    Art largest_picture;
    const Palette *offered;      /* by the group's first palette file, or NULL */
    BlendPalette *blend_palette; /* NULL if nothing is translucent */

    /* The result. */
    Palette palette;
    bool pinned; /* the palette was given, not chosen */
    Backgrounds scenery;
    GBytes *blend_table; /* see PackSoftAlpha; NULL if nothing is translucent */
} Colours;

/* `previous` is the group before, which must have been settled, or NULL. */
Colours *colours_new(Job *job, const Colours *previous);

/* These ask for the opaque colours of `art`. If there are too many, those with more weight stay
 * closer. A picture's pixels have a weight of 1 each, and it must last until the group is settled.
 */
void colours_count_scenery(Colours *colours, Art art, double weight);
void colours_count_picture(Colours *colours, Art art);

/* Asks for the translucent colours of `art`. A sprite's may be drawn over anything. */
void colours_count_translucent(Colours *colours, Art art, bool is_sprite);

/* For pixels that are indices already: no other colour is given one of these indices. */
void colours_keep_indices(Colours *colours, const uint8_t *indices, size_t count);

/* The colours for kept indices, in place of the VGA's defaults. If the group keeps no indices, this
 * is its whole palette. Only the first offer counts. */
void colours_offer(Colours *colours, const Palette *palette);

/* `given` is a palette to use whatever the assets need, or NULL. */
void colours_settle(Colours *colours, const Palette *given);

/* `keyed` is as in Art. */
uint8_t colours_index_of(Colours *colours, Rgb666 colour, bool keyed);

/* The index that shows `pixel` over the index `behind`. */
uint8_t colours_index_over(Colours *colours, Pixel pixel, uint8_t behind);

/* Translucent pixels become 0, like clear ones: blend_palette_map() gives their blend indices. */
void colours_map(Colours *colours, Art art, uint8_t *indices);

/* How well the palette serves some art. */
typedef struct {
    unsigned wanted, shown; /* distinct colours */
    double error;           /* the mean square, for one channel of a pixel, in the DAC's levels */
} ColoursFit;

/* Call it once every group has been settled. */
ColoursFit colours_fit(Colours *colours, const Art *pieces, size_t count);

/* How far the index `shown` is from `wanted`, in the units of ColoursFit.error. */
double colours_error_of(const Colours *colours, Rgb666 wanted, uint8_t shown);

/* The mean errors, over the scenery, of a sprite's translucent pixels and of surface_shade(). */
double colours_sprite_blend_error(Colours *colours, Art sprite);
double colours_shade_error(Colours *colours);
