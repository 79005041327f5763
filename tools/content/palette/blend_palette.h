/* The translucent colours of a palette group, at most 255 of them. A colour's place in this
 * palette, from 1, is its blend index. Call blend_palette_count() for all the art, then
 * blend_palette_settle(), and then blend_palette_map(). */
#pragma once

#include "tools/content/palette/blending.h"

enum { BLEND_INDEX_MAX = UINT8_MAX };

typedef struct {
    Pixel colour;
    uint64_t pixels;
    uint64_t sprite_pixels; /* those that are in sprites */
} BlendEntry;

typedef struct {
    Job *job;
    const Blending *blending;
    GArray *wanted;      /* BlendEntry */
    GHashTable *numbers; /* by Pixel: its place, from 1, in `wanted`; once settled, in `chosen` */
    BlendEntry chosen[BLEND_INDEX_MAX];
    guint count;
} BlendPalette;

BlendPalette *blend_palette_new(Job *job);
void blend_palette_count(BlendPalette *palette, Art art, bool is_sprite);
void blend_palette_settle(BlendPalette *palette);

/* Writes each pixel's blend index, or 0 if it is not translucent. */
void blend_palette_map(const BlendPalette *palette, Art art, uint8_t *numbers);
