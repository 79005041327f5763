/* The measure by which the engine finds a palette's nearest colour, and the command chooses one. */
#pragma once

#include <tileboot/palette.h>

/* Squared, in the DAC's levels. */
static inline int colour_distance(Colour a, Colour b)
{
    const int red = a.red - b.red;
    const int green = a.green - b.green;
    const int blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}
