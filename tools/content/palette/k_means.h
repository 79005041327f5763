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
} WantedColour;

/* A first guess: each entry in turn goes to the colour that is served worst so far. */
void k_means_seed(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted);

/* Lloyd's algorithm: gives each colour to its nearest entry, moves each entry to the mean of its
 * colours, and repeats. */
void k_means_refine(Palette *palette, const bool fixed[PALETTE_SIZE], const GArray *wanted);

/* The nearest entry other than index 0. */
uint8_t nearest_unkeyed(const Palette *palette, Colour colour);
