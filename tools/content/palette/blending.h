/* What a colour looks like through a translucent pixel.
 *
 * Blending is done at 8 bits a channel, as in Tiled, so the two low bits that RGB666 drops are
 * remembered for each colour. Without them, two blends in a row could be two DAC steps off. If
 * several colours become one in RGB666, it blends as the middle of their range.
 *
 * A pixel with a blend mode is a curve: the result of drawing it over each grey. Every mode treats
 * each channel by itself, so that gives its result over any colour. */
#pragma once

#include "tools/content/job/job.h"
#include "tools/content/palette/pixel.h"

enum { CURVE_STEP = 5, CURVE_POINTS = UINT8_MAX / CURVE_STEP + 1 };

typedef struct {
    uint32_t over[CURVE_POINTS]; /* opaque ARGB, for each grey from black to white */
} Curve;

static inline uint32_t curve_grey(int point)
{
    return 0xFF000000U | (uint32_t)point * CURVE_STEP * 0x010101U;
}

typedef struct Blending Blending;

/* The job's Blending, which the first call makes. */
Blending *blending_of(Job *job);

/* Remembers the low bits of pixels that may be seen through a translucent one. Those that are not
 * opaque are skipped. */
void blending_remember(Blending *blending, const uint32_t *argb, size_t count);

/* The Pixel for a curve. It is opaque if the curve gives one colour over every grey, and
 * PIXEL_CLEAR if it changes nothing. */
Pixel blending_add_curve(Blending *blending, const char *place, const Curve *curve);

/* How differently two curves look: 0 only if they are the same one. It may stop counting once it
 * has reached `enough`. */
int blending_curve_distance(const Blending *blending, Pixel first, Pixel second, int enough);

Rgb666 blending_through(const Blending *blending, Pixel front, Rgb666 behind);

/* blending_through() in two steps, at 8 bits a channel, so that blends can be stacked. */
uint32_t blending_rgb_of(const Blending *blending, Rgb666 rgb666);
uint32_t blending_rgb_through(const Blending *blending, Pixel front, uint32_t behind);
