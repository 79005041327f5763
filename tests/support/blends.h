/* The plain model of which colour shows a blend. */
#pragma once

#include <limits.h>
#include <math.h>
#include <tileboot/palette.h>

/* The nearest colour, where the part of the error that is not one of brightness counts more. */
static inline uint8_t model_nearest_blend(const Palette *palette, Colour mix)
{
    const double highest = fmax(mix.red, fmax(mix.green, mix.blue));
    const double lowest = fmin(mix.red, fmin(mix.green, mix.blue));
    const int weight = (int)((64 - highest) / (highest - lowest + 4));
    int best = 0, least = INT_MAX;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        const Colour colour = palette->colours[i];
        const int red = colour.red - mix.red, green = colour.green - mix.green;
        const int blue = colour.blue - mix.blue, sum = red + green + blue;
        const int squares = red * red + green * green + blue * blue;
        const int distance = squares + weight * (3 * squares - sum * sum);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return (uint8_t)best;
}
