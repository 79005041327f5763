/* Fills the tables for blending: finds the colour of a palette that shows each mix best, by
 * blend_distance() of engine/base/colour.h. */
#pragma once

#include <tileboot/fixed.h>
#include <tileboot/palette.h>

enum {
    DIFFERENCES = 2 * COLOUR_LEVEL_MAX + 1,
    CUBE_SIDE = 8,
    CUBES_ACROSS = (COLOUR_LEVEL_MAX + 1) / CUBE_SIDE,
    LISTED_MAX = 16 * 1024,
};

typedef struct {
    uint16_t first, count; /* in `listed`; a count of 0 until it is needed */
    uint16_t reach;        /* every colour that is not listed is further than this from the cube */
} Cube;

typedef struct {
    Palette palette;
    uint8_t lowest[PALETTE_SIZE]; /* for each index, the lowest one with the same colour */
    Cube cubes[CUBES_ACROSS][CUBES_ACROSS][CUBES_ACROSS];
    uint16_t listed[LISTED_MAX]; /* each cube's candidates, nearest first, as rank_of() */
    int listed_count;

    /* Indexed by a difference of levels plus COLOUR_LEVEL_MAX, since a 486 multiplies slowly. */
    int32_t squares[DIFFERENCES];
    int8_t moves[DIFFERENCES]; /* how far the level behind goes towards the one in front */
} Matcher;

/* `matcher` is all zeros. */
void matcher_start(Matcher *matcher, const Palette *palette);

/* From 0 to FIXED_ONE, for the rows that follow. */
void matcher_set_opacity(Matcher *matcher, Fixed opacity);

/* For each index behind, the index that shows `front` over it. */
void matcher_fill_row(Matcher *matcher, Colour front, uint8_t row[PALETTE_SIZE]);
