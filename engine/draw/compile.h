/* A 486 cannot compare four pixels with 0 at once, so transparency is worked out when a picture is
 * opened. Every sprite and partial cell gets masks, and a small one is compiled as well.
 *
 * The calls that allocate are inline, because the command links this file only to measure, and has
 * no memory_alloc(). */
#pragma once

#include "engine/base/platform.h"
#include "engine/draw/blitter/compiled.h"

/* For each pixel, 0xFF if it is colour 0 and 0 if not. */
static inline const uint8_t *masks_new(const uint8_t *pixels, size_t count)
{
    uint8_t *masks = memory_alloc(count);
    for (size_t i = 0; i < count; i++)
        masks[i] = pixels[i] == 0 ? UINT8_MAX : 0;
    return masks;
}

typedef struct {
    uint32_t four_count, single_count;
    size_t bytes; /* 0 if the picture is not to be compiled */
} CompiledSize;

/* A compiled sprite takes over twice the memory of its opaque pixels. So a large picture is not
 * compiled, and nor is any once its sheet or plane has `spent` many bytes on others. */
CompiledSize compiled_measure(const Surface *image, size_t spent);

/* `memory` is `size.bytes` of zeros. */
const CompiledSprite *compiled_make(const Surface *image, CompiledSize size, void *memory);

/* NULL if the picture is not to be compiled. Adds what it takes to `spent`. */
static inline const CompiledSprite *compiled_new(const Surface *image, size_t *spent)
{
    const CompiledSize size = compiled_measure(image, *spent);
    *spent += size.bytes;
    return size.bytes > 0 ? compiled_make(image, size, memory_alloc(size.bytes)) : NULL;
}
