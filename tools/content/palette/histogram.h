/* How much each colour matters, while a palette is being chosen. */
#pragma once

#include "tools/content/palette/blend_palette.h"

typedef struct {
    double weights[RGB666_COUNT]; /* in pixels */
    GArray *colours;              /* Rgb666: those whose weight is not 0 */
} Histogram;

/* `weight` must be above 0. */
void histogram_add(Histogram *histogram, Rgb666 colour, double weight);
void histogram_clear(Histogram *histogram);

/* A game may put something translucent over any colour, and there are too many pairs to count.
 * These stand in for all the colours that may be behind it. */
enum { BACKGROUND_SAMPLES = 512 };
typedef struct {
    Rgb666 colours[BACKGROUND_SAMPLES];
} Backgrounds;

Backgrounds histogram_sample(const Histogram *histogram);

/* Adds `front` over each background, at an opacity of a quarter, a half and three quarters. */
void histogram_add_mixes(Histogram *histogram, const Backgrounds *backgrounds, Rgb666 front);

/* Adds each of the blend palette's colours over each background. */
void histogram_add_blends(Histogram *histogram, const Backgrounds *backgrounds,
                          const BlendPalette *fronts, bool only_of_sprites);
