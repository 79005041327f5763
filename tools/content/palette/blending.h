/* What a colour looks like through a translucent pixel.
 *
 * Blending is done at 8 bits a channel, as in Tiled, so the bits that RGB666 drops are remembered.
 * Without them, two blends in a row could be two steps off. Where several colours become one in
 * RGB666, it stands for the middle of them.
 *
 * A translucent pixel is plain ARGB, or a curve if a blend mode has a part in it: every mode treats
 * each channel by itself, so what it makes of greys tells what it makes of any colour. */
#pragma once

#include "tools/content/job/job.h"
#include "tools/content/palette/rgb666.h"

enum { CURVE_STEP = 5, CURVE_POINTS = UINT8_MAX / CURVE_STEP + 1 };

typedef struct {
    uint32_t over[CURVE_POINTS]; /* opaque ARGB, for each grey from black to white */
} Curve;

static inline uint32_t curve_grey(int point)
{
    return 0xFF000000U | (uint32_t)point * CURVE_STEP * 0x010101U;
}

typedef struct Blending Blending;

/* The job's one. */
Blending *blending_of(Job *job);

/* Call it with the pixels that become RGB666 colours, and may be seen through a translucent colour.
 * Only the opaque ones count. */
void blending_remember(Blending *blending, const uint32_t *argb, size_t count);

/* A translucent colour; or an RGB666 colour, if the curve is level; or PIXEL_CLEAR, if it changes
 * nothing. */
Pixel blending_add_curve(Blending *blending, const char *place, const Curve *curve);

/* How differently two translucent colours that are curves look: 0 only for the same one. It may
 * stop counting once it has reached `enough`. */
int blending_curve_distance(const Blending *blending, Pixel first, Pixel second, int enough);

Rgb666 blending_through(const Blending *blending, Pixel front, Rgb666 behind);

/* The same in two steps and at 8 bits a channel, for one translucent colour over another. */
uint32_t blending_rgb_of(const Blending *blending, Rgb666 rgb666);
uint32_t blending_rgb_through(const Blending *blending, Pixel front, uint32_t behind);
