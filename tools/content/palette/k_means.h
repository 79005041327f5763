/* Fits a palette to more colours than it has entries, by k-means.
 *
 * In both calls `wanted` holds WantedColour, and the entries that are `fixed` serve colours but do
 * not move. Index 0 serves none, since it may be transparent. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <tileboot/palette.h>

typedef struct {
    Colour colour;
    double weight;
    int hue_weight; /* as in blend_distance(); 0 for art */
} WantedColour;

/* A first guess: each entry in turn goes to the colour that is served worst so far. */
void k_means_seed(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted);

/* Lloyd's algorithm: gives each colour to its nearest entry, moves each entry to the mean of its
 * colours, and repeats. */
void k_means_refine(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted);

/* The entry that serves `wanted` best, from index `first` on. */
uint8_t nearest_from(const Palette *palette, int first, WantedColour wanted);
