/* How far apart colours are. The engine matches colours by these, and the command makes palettes
 * by them. */
#pragma once

#include <tileboot/geometry.h>
#include <tileboot/palette.h>

/* Squared, in the DAC's levels. */
static inline int colour_distance(Colour a, Colour b)
{
    const int red = a.red - b.red;
    const int green = a.green - b.green;
    const int blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}

/* How far a difference between two colours is from being one of brightness alone. Squared. */
static inline int tint_of(int red, int green, int blue)
{
    return (red - green) * (red - green) + (green - blue) * (green - blue) +
           (blue - red) * (blue - red);
}

/* How much a wrong tint shows in a colour: most in a dark grey, and not at all in a bright, strong
 * colour. */
static inline int hue_weight_of(Colour colour)
{
    const int highest = int_max(colour.red, int_max(colour.green, colour.blue));
    const int lowest = int_min(colour.red, int_min(colour.green, colour.blue));
    return (COLOUR_LEVEL_MAX + 1 - highest) / (highest - lowest + 4);
}

/* How badly `shown` stands in for a blend. A shadow passes through many shades side by side, so
 * one that is a little too dark goes unseen, where one of another hue makes a coloured ring. */
static inline int blend_distance(Colour blend, int hue_weight, Colour shown)
{
    return colour_distance(blend, shown) + hue_weight * tint_of(shown.red - blend.red,
                                                                shown.green - blend.green,
                                                                shown.blue - blend.blue);
}
