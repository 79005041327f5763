/* Scaled and turned sprites. Each pixel of the target is mapped back to the sprite, so there can be
 * no holes. */
#pragma once

#include "engine/draw/paint.h"

enum { SCALE_MIN = FIXED_ONE / 256, SCALE_MAX = FIXED_ONE * 256, MAPPED_SIDE_MAX = 1 << 14 };

/* 1 / scale, in 16.16: how far one pixel of the target moves on the sprite. */
static inline Fixed step_at_scale(Fixed scale)
{
    return (Fixed)(-(uint32_t)scale / (uint32_t)scale + 1);
}

/* So that nothing overflows, the caller keeps the image's sides and the style's scales within the
 * limits above, the pivot within 2^15 of 0, and `at` within 2^28. The image must not be empty. An
 * upright sprite's angle is 0 or half a turn. */
void sprite_draw_upright(const Surface *target, const Surface *image, Point at, Paint paint);
void sprite_draw_turned(const Surface *target, const Surface *image, Point at, Paint paint);
