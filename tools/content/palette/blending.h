/* What a shade looks like through a glaze.
 *
 * Blending is done at 8 bits a channel, as in Tiled, so the bits that each shade dropped are
 * remembered. Without them, two blends in a row could be two steps off. Where several colours
 * have one shade, it stands for the middle of them.
 *
 * A plain glaze is a translucent colour. One that a blend mode has a part in is a curve: every mode
 * treats each channel by itself, so what it makes of greys tells what it makes of any colour. */
#pragma once

#include "tools/content/job/job.h"
#include "tools/content/palette/shade.h"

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

/* Call it with the pixels that become shades, and may be seen through a glaze. Only the opaque ones
 * count. */
void blending_remember(Blending *blending, const uint32_t *argb, size_t count);

/* A glaze; or a shade, if the curve is level; or SHADE_CLEAR, if it changes nothing. */
Shade blending_add_curve(Blending *blending, const char *place, const Curve *curve);

/* How differently two glazes that are curves look: 0 only for the same one. It may stop counting
 * once it has reached `enough`. */
int blending_curve_distance(const Blending *blending, Shade first, Shade second, int enough);

Shade blending_through(const Blending *blending, Shade glaze, Shade behind);

/* The same in two steps and at 8 bits a channel, for one glaze over another. */
uint32_t blending_rgb_of(const Blending *blending, Shade shade);
uint32_t blending_rgb_through(const Blending *blending, Shade glaze, uint32_t behind);
