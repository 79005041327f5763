/* Overlaying a picture that is scaled but not turned: all but colour 0. These are not part of a
 * Blitter, which every game links. */
#pragma once

#include "engine/draw/blitter/blitter.h"

typedef struct {
    Surface box; /* on the target, clipped and not empty */
    const uint8_t *source;
    int source_pitch;
    Point start, step; /* in 16.16: what the box's corner shows, and what a pixel adds */
} Scaling;

/* All give the same pixels, and need a box that is at least a word wide. The first is for
 * either tier, and pays if many rows repeat. */
void scale_repeating(const Scaling *scaling);
void scale_base(const Scaling *scaling);
void scale_sse2(const Scaling *scaling);
