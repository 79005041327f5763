/* Chooses the translucent colours of a palette group, and numbers them from 1 so that a byte can
 * hold one.
 *
 * The order of calls: blend_palette_count(), then blend_palette_settle(), then blend_palette_map().
 */
#pragma once

#include "tools/content/palette/blending.h"

enum { BLEND_INDEX_MAX = UINT8_MAX };

typedef struct {
    Pixel colour;
    uint64_t pixels;
    uint64_t roaming_pixels; /* those of them that a game may put over anything */
} BlendEntry;

typedef struct {
    Job *job;
    const Blending *blending;
    GArray *wanted;      /* BlendEntry */
    GHashTable *numbers; /* by Pixel: 1 + its place in `wanted`, and once settled in `chosen` */
    BlendEntry chosen[BLEND_INDEX_MAX];
    guint count;
} BlendPalette;

BlendPalette *blend_palette_new(Job *job);
void blend_palette_count(BlendPalette *blend_palette, Art art, bool roams);
void blend_palette_settle(BlendPalette *blend_palette);

guint blend_palette_index_of(const BlendPalette *blend_palette, Pixel colour);

/* 0 for a pixel that is not a translucent colour. */
void blend_palette_map(const BlendPalette *blend_palette, Art art, uint8_t *numbers);
