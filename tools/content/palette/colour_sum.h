/* Finds the weighted mean of some colours. */
#pragma once

#include <math.h>
#include <tileboot/palette.h>

typedef struct {
    double red, green, blue, weight;
} ColourSum;

static inline void colour_sum_add(ColourSum *sum, Colour colour, double weight)
{
    sum->red += colour.red * weight;
    sum->green += colour.green * weight;
    sum->blue += colour.blue * weight;
    sum->weight += weight;
}

/* The weight must be above 0. */
static inline Colour colour_sum_mean(ColourSum sum)
{
    return (Colour){(uint8_t)lround(sum.red / sum.weight), (uint8_t)lround(sum.green / sum.weight),
                    (uint8_t)lround(sum.blue / sum.weight)};
}
