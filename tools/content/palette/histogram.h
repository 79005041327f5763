/* How much each colour matters, while a palette is being chosen. */
#pragma once

#include "tools/content/palette/blending.h"

typedef struct {
    double weights[RGB666_COUNT]; /* in pixels */
    GArray *colours;              /* Rgb666: those whose weight is not 0 */
} Histogram;

/* `weight` must be above 0. */
void histogram_add(Histogram *histogram, Rgb666 colour, double weight);
double histogram_total(const Histogram *histogram);
void histogram_clear(Histogram *histogram);

/* Puts `colours` in order, so that what is made of them does not depend on the order of the art. */
void histogram_sort(Histogram *histogram);

/* A game may put something translucent over any colour, and there are too many pairs to count.
 * These stand in for all the colours that may be behind it. */
enum { BACKGROUND_SAMPLES = 512 };
typedef struct {
    Rgb666 colours[BACKGROUND_SAMPLES];
} Backgrounds;

Backgrounds histogram_sample(Histogram *histogram);

/* Each of these adds what it makes of all the backgrounds, with `weight` in all. */

/* `front` at an opacity of a quarter, a half and three quarters. */
void histogram_add_mixes(Histogram *histogram, const Backgrounds *backgrounds, Rgb666 front,
                         double weight);

/* The shades of surface_shade(), between black and full light. */
void histogram_add_shades(Histogram *histogram, const Backgrounds *backgrounds, double weight);

/* `front`, which is translucent. */
void histogram_add_blends(Histogram *histogram, const Backgrounds *backgrounds,
                          const Blending *blending, Pixel front, double weight);
