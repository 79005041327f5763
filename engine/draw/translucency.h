/* The table behind a Translucency of <tileboot/style.h>. */
#pragma once

#include <tileboot/style.h>

struct Translucency {
    uint8_t table[PALETTE_SIZE * PALETTE_SIZE]; /* see blitter/blend.h; row 0 changes nothing */
    uint8_t colour_0[PALETTE_SIZE]; /* the row for fills, where colour 0 is a real colour */
};

/* For each colour behind, the result of laying `colour` over it. */
static inline const uint8_t *translucency_row(const Translucency *translucency, uint8_t colour)
{
    return colour == 0 ? translucency->colour_0 : translucency->table + colour * PALETTE_SIZE;
}
