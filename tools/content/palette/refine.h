/* Improves a palette that libimagequant has chosen. That library weighs green most, works at 8 bits
 * and knows nothing of the indices that are taken. Pixels get their indices by plain distance in
 * the DAC's levels, and by that measure it leaves about 2 dB to gain where there are few colours.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <tileboot/palette.h>

typedef struct {
    Colour colour;
    double weight;
} WantedColour;

/* Moves those of the palette's colours that are not `fixed`, to lower the squared error of
 * `wanted`, which holds WantedColour. Index 0 serves nothing, since it may be transparent. */
void refine_palette(Palette *palette, const bool *fixed, const GArray *wanted);
