/* Overlaying a picture that is scaled but not turned, in upright strips of four pixels. Every strip
 * takes the same rows, so they are listed once, and a strip's columns stay in registers. Overlays
 * are passed as constants, and vanish on inlining. */
#pragma once

#include "engine/draw/blitter/gather.h"
#include "engine/draw/blitter/scale.h"

enum { ROWS_AT_ONCE = 64 };

/* What is left of a strip. */
typedef struct {
    uint8_t *target;
    int pitch;
    const uint8_t *const *rows;
    ptrdiff_t second, third, fourth; /* the columns, counted from the first */
} Strip;

ALWAYS_INLINE uint32_t strip_gather(const Strip *strip, const uint8_t *first)
{
    return word_gather(first, 0, strip->second, strip->third, strip->fourth);
}

ALWAYS_INLINE void strip_descend(Strip *strip)
{
    strip->target += strip->pitch;
    strip->rows++;
}

/* Overlays the four pixels from `first` in the source, and descends. */
typedef void StripOverlay(Strip *strip, const uint8_t *first);

/* Lists the source row that each of `count` target rows shows. With `repeats`, a row that repeats
 * the one above is listed as NULL, and an extra entry that is not NULL ends the list. */
ALWAYS_INLINE void list_rows(const uint8_t **rows, int count, const Scaling *scaling, Fixed v,
                             bool repeats)
{
    const uint8_t *const pixels = scaling->source;
    const ptrdiff_t pitch = scaling->source_pitch;
    const Fixed step = scaling->step.y;
    const uint8_t **const end = rows + count;
    int last = -1;
    do {
        *rows = repeats && fixed_to_int(v) == last ? NULL : pixels + fixed_to_int(v) * pitch;
        last = fixed_to_int(v);
        v += step;
    } while (++rows != end);
    if (repeats)
        *end = pixels;
}

ALWAYS_INLINE void overlay_strip(StripOverlay *overlay, Strip strip, const uint8_t *const *end,
                                 Fixed u, Fixed step)
{
    const ptrdiff_t column = fixed_to_int(u);
    strip.second = fixed_to_int(u + step) - column;
    strip.third = fixed_to_int(u + 2 * step) - column;
    strip.fourth = fixed_to_int(u + 3 * step) - column;
    IN_REGISTER(strip.second);
    IN_REGISTER(strip.third);
    IN_REGISTER(strip.fourth);
    do {
        const uint8_t *first = *strip.rows + column;
        IN_REGISTER(first);
        overlay(&strip, first);
    } while (strip.rows != end);
}

/* The `count` rows from `target`, which show the source from `v`. */
ALWAYS_INLINE void overlay_rows(StripOverlay *overlay, const Scaling *scaling, uint8_t *target,
                                int count, Fixed v, bool repeats)
{
    const uint8_t *rows[ROWS_AT_ONCE + 1];
    list_rows(rows, count, scaling, v, repeats);
    const int pitch = scaling->box.pitch;
    const Fixed step = scaling->step.x;
    const uint8_t *const last = target + scaling->box.width - WORD_SIZE;
    for (Fixed u = scaling->start.x;; u += WORD_SIZE * step, target += WORD_SIZE) {
        for (; target > last; target--) /* the last strip overlaps the one before */
            u -= step;
        overlay_strip(overlay, (Strip){target, pitch, rows, 0, 0, 0}, rows + count, u, step);
        if (target == last)
            return;
    }
}

ALWAYS_INLINE void scale_in_strips(StripOverlay *overlay, const Scaling *scaling, bool repeats)
{
    uint8_t *target = scaling->box.pixels;
    Fixed v = scaling->start.y;
    for (int rest = scaling->box.height;; rest -= ROWS_AT_ONCE) {
        overlay_rows(overlay, scaling, target, int_min(rest, ROWS_AT_ONCE), v, repeats);
        if (USUALLY(rest <= ROWS_AT_ONCE))
            return;
        target += (ptrdiff_t)ROWS_AT_ONCE * scaling->box.pitch;
        v += ROWS_AT_ONCE * scaling->step.y;
    }
}
