/* Fetching the pixels of a quad's spans. Part of loops.h. */
#pragma once

#include "engine/draw/blitter/loop_keyed.h"
#include "engine/draw/blitter/texel_walk.h"
#include <string.h>

/* Whether a span along a row of the texture has the same pixels as another. */
ALWAYS_INLINE bool span_repeats(const TexelSpan *span, const TexelSpan *other)
{
    return fixed_to_int(span->v) == fixed_to_int(other->v) && other->v_step == 0 &&
           span->u == other->u && span->u_step == other->u_step && span->count == other->count;
}

/* These two are not inlined, since they need every register. */
NEVER_INLINE void copy_spans(const TexelSpan *spans, const TexelSpan *end, const Surface *texture)
{
    for (const TexelSpan *span = spans; span < end; span++) {
        if (span->v_step != 0)
            fetch_slanted(span->target, span, texture);
        else if (span > spans && span_repeats(span, span - 1))
            memcpy(span->target, span[-1].target, (size_t)span->count);
        else
            walk_span(span->target, span, texture, true);
    }
}

enum { FETCHED_MAX = 1024 };

ALWAYS_INLINE int whole_words(int bytes)
{
    return (bytes + WORD_SIZE - 1) & -WORD_SIZE;
}

/* Draws as many spans as fit in the buffer, and returns the next. All are fetched before any is
 * overlaid, because a CPU stalls when it loads a word whose bytes it has only just stored. */
NEVER_INLINE const TexelSpan *overlay_spans(const TexelSpan *spans, const TexelSpan *end,
                                            const Surface *texture)
{
    _Alignas(WORD_SIZE) uint8_t fetched[FETCHED_MAX];
    const TexelSpan *next = spans;
    for (int used = 0; next < end && next->count <= FETCHED_MAX - used; next++) {
        if (next->v_step != 0)
            fetch_slanted(fetched + used, next, texture);
        else
            walk_span(fetched + used, next, texture, true);
        used += whole_words(next->count);
    }
    const uint8_t *source = fetched;
    for (const TexelSpan *span = spans; span < next; source += whole_words(span++->count))
        keyed_row(span->target, source, span->count);
    return next;
}

static void overlay_long_span(const TexelSpan *span, const Surface *texture)
{
    for (int first = 0; first < span->count; first += FETCHED_MAX) {
        const TexelSpan part = {span->target + first,
                                int_min(span->count - first, FETCHED_MAX),
                                span->u + first * span->u_step,
                                span->v + first * span->v_step,
                                span->u_step,
                                span->v_step};
        overlay_spans(&part, &part + 1, texture);
    }
}

static void texels(const TexelSpan *spans, int count, const Surface *texture, QuadMode mode)
{
    const TexelSpan *const end = spans + count;
    if (mode == QUAD_OPAQUE)
        copy_spans(spans, end, texture);
    while (mode == QUAD_TRANSPARENT && spans < end) {
        if (spans->count > FETCHED_MAX)
            overlay_long_span(spans++, texture);
        else
            spans = overlay_spans(spans, end, texture);
    }
}
