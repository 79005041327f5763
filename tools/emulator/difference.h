/* How one screenshot differs from another, at the VGA's 6 bits a channel. */
#pragma once

#include "tools/emulator/screenshot.h"

typedef struct {
    const Screenshot *actual;
    bool *is_blend;  /* for each pixel: it is known to be a blend */
    uint8_t *steps;  /* for each pixel: by how many of the DAC's levels its worst channel is off */
    int pixels;      /* that differ */
    int unexplained; /* those of them that are not known to be blends */
    int most_steps;
    Point first;
} Difference;

/* The two must be of one size. */
Difference difference_between(const Screenshot *actual, const Screenshot *expected);

/* `marked` is the same frame as the actual one, from an image of tools/image/blend_marks.h. */
void difference_find_blends(Difference *difference, const Screenshot *marked);

/* The actual picture in dark grey, with what differs in red, or in yellow if it is a blend. */
void difference_save(const Difference *difference, const char *png_path);
