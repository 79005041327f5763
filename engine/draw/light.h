/* The table behind the ShadeTable of <tileboot/light.h>. */
#pragma once

#include <tileboot/light.h>

enum { SHADE_BLACK = 0, SHADE_FULL = 15 };

struct ShadeTable {
    uint8_t table[SHADE_FULL + 1][PALETTE_SIZE]; /* by shade, then by colour */
};
