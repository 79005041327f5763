/* The span of a quad's row between two edges. Part of quad.c. */
#pragma once

#include "engine/draw/blitter/words.h"
#include "engine/draw/quad_edge.h"

ALWAYS_INLINE int first_pixel(const Edge *edge)
{
    return (int32_t)(edge->x >> 32);
}

/* A whole span is 1 << SHARE_BITS. */
enum { SHARE_BITS = 31 };

/* Two fractions of a span's width: one pixel, and the part before the middle of the first pixel
 * drawn. Multiplied by the span's length in the texture, they give the step and the start. */
typedef struct {
    uint32_t per_pixel, skipped;
} Shares;

/* For a width of more than one pixel, so that the quotient fits and one instruction will do. */
ALWAYS_INLINE uint32_t share_per_pixel(uint32_t width)
{
    uint32_t high = (uint32_t)FIXED_ONE >> (32 - SHARE_BITS);
    uint32_t low = 0;
    __asm__("divl %2" : "+a"(low), "+d"(high) : "rm"(width) : "cc");
    return low;
}

/* GCC would spend three multiplications on this. */
ALWAYS_INLINE uint32_t high_product(uint32_t a, uint32_t b)
{
    uint32_t high;
    __asm__("mull %2" : "+a"(a), "=d"(high) : "rm"(b) : "cc");
    return high;
}

NEVER_INLINE Shares shares_of_any(const Edge *left, const Edge *right, int first)
{
    /* In 16.16: the whole span, and from its left end to the middle of the first pixel drawn. */
    const uint64_t width = ((right->x - left->x) >> FIXED_SHIFT) + 1;
    const uint64_t lead = (((uint64_t)first << 32 | UINT32_MAX) - left->x) >> FIXED_SHIFT;
    const uint32_t per_pixel =
        width > FIXED_ONE ? (uint32_t)(((uint64_t)FIXED_ONE << SHARE_BITS) / width) : 0;
    if (width > FIXED_ONE && lead < FIXED_ONE)
        return (Shares){per_pixel, (uint32_t)(per_pixel * lead >> FIXED_SHIFT)};
    /* Under a pixel wide, or clipped by so much that the step's rounding might add up. */
    const int excess = width > UINT32_MAX ? FIXED_SHIFT : 0;
    return (Shares){per_pixel,
                    (uint32_t)((lead >> excess << SHARE_BITS) / ((width >> excess) + 1))};
}

/* The same in 32 bits, for the usual span: not clipped on the left, nor very narrow or wide. */
ALWAYS_INLINE Shares shares_of(const Edge *left, const Edge *right, int first)
{
    const uint64_t gap = right->x - left->x;
    const uint32_t pixels = (uint32_t)(gap >> 32);
    if (first_pixel(left) < 0 || pixels < 1 || pixels >= UINT16_MAX)
        return shares_of_any(left, right, first);
    const uint32_t per_pixel =
        share_per_pixel((pixels << FIXED_SHIFT) + ((uint32_t)gap >> FIXED_SHIFT) + 1);
    const uint32_t lead = ~(uint32_t)left->x >> FIXED_SHIFT << FIXED_SHIFT;
    return (Shares){per_pixel, high_product(lead, per_pixel)};
}

/* Along one axis of the texture: the first pixel's position, and the step. */
ALWAYS_INLINE void share_out(Fixed from, Fixed to, Shares shares, Fixed *start, Fixed *step)
{
    if (to >= from) {
        const uint32_t twice = 2 * (uint32_t)(to - from);
        *start = from + (Fixed)high_product(twice, shares.skipped);
        *step = (Fixed)high_product(twice, shares.per_pixel);
    } else {
        const uint32_t twice = 2 * (uint32_t)(from - to);
        *start = from - (Fixed)high_product(twice, shares.skipped);
        *step = -(Fixed)high_product(twice, shares.per_pixel);
    }
}

/* Returns whether any pixel of the row is between the two edges. */
ALWAYS_INLINE bool span_between(TexelSpan *span, uint8_t *row, int row_width, const Edge *left,
                                const Edge *right)
{
    const int first = int_max(first_pixel(left), 0);
    const int end = int_min(first_pixel(right), row_width);
    if (end <= first)
        return false;
    span->target = row + first;
    span->count = end - first;
    const Shares shares = shares_of(left, right, first);
    share_out(left->u, right->u, shares, &span->u, &span->u_step);
    share_out(left->v, right->v, shares, &span->v, &span->v_step);
    return true;
}
