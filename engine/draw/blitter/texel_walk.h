/* Fetching a span of a quad one texel after another: all that the base tier does, and what the SSE2
 * tier does where vectors would not pay. */
#pragma once

#include "engine/draw/blitter/words.h"

/* A place in a texture is an address and two 32-bit fractions. Their carries move the address, so
 * a pixel takes six instructions and no multiplication. An i386 has registers for this much. */
typedef struct {
    const uint8_t *texel;
    uint32_t u, v, u_step;
} TexelWalk;

/* The rest of a step, which is read from memory. */
typedef struct {
    uint32_t v;
    ptrdiff_t bytes[2]; /* added to the address: [0] when `v` carries, [1] when it does not */
} TexelStep;

ALWAYS_INLINE uint32_t fraction_of(Fixed value)
{
    return (uint32_t)value << FIXED_SHIFT;
}

/* In a `level` span `v` never carries. C has no carry flag to write this with. */
ALWAYS_INLINE void walk_texel(uint8_t *target, TexelWalk *walk, const TexelStep *step, bool level)
{
    uint8_t texel = *walk->texel;
    int carried = 0;
    /* On Intel CPUs, sbb waits for its register's old value. Tying the texel to EAX keeps GCC from
     * giving sbb the register that the texel is still being loaded into. */
    if (!level)
        __asm__ volatile("add %3, %0; sbb %1, %1"
                         : "+r"(walk->v), "=r"(carried), "+a"(texel)
                         : "m"(step->v)
                         : "cc");
    __asm__ volatile("add %2, %0; adc %3, %1"
                     : "+r"(walk->u), "+r"(walk->texel)
                     : "g"(walk->u_step), "g"(step->bytes[1 + carried])
                     : "cc");
    *target = texel;
}

/* Returns where the next pixel goes. */
ALWAYS_INLINE uint8_t *walk_group(uint8_t *target, int count, TexelWalk *walk,
                                  const TexelStep *step, bool level)
{
    UNROLL(16)
    for (int x = 0; x < count; x++)
        walk_texel(target + x, walk, step, level);
    target += count;
    IN_REGISTER(target);
    return target;
}

ALWAYS_INLINE void walk_span(uint8_t *target, const TexelSpan *span, const Surface *texture,
                             bool level)
{
    const ptrdiff_t whole =
        (ptrdiff_t)fixed_to_int(span->v_step) * texture->pitch + fixed_to_int(span->u_step);
    const TexelStep step = {fraction_of(span->v_step), {whole + texture->pitch, whole}};
    TexelWalk walk = {pixel_address(texture, fixed_to_int(span->u), fixed_to_int(span->v)),
                      fraction_of(span->u), fraction_of(span->v), fraction_of(span->u_step)};
    const int count = span->count;
    const uint8_t *const end = target + count;
    if (count & 1)
        target = walk_group(target, 1, &walk, &step, level);
    if (count & 2)
        target = walk_group(target, 2, &walk, &step, level);
    if (count & 4)
        target = walk_group(target, 4, &walk, &step, level);
    while (target < end)
        target = walk_group(target, 8, &walk, &step, level);
}
