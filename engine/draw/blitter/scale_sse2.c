#include "engine/draw/blitter/scale_strips.h"

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));

/* Only a vector's first word is used. It compares without a jump, which a newer CPU would guess
 * wrongly whenever the scale changes. */
ALWAYS_INLINE void overlay_by_vector(Strip *strip, const uint8_t *first)
{
    const Words pixels = {strip_gather(strip, first)};
    const Words behind = {word_read(strip->target)};
    word_write(strip->target, ((behind & (Words)((Bytes)pixels == 0)) | pixels)[0]);
    strip_descend(strip);
}

void scale_sse2(const Scaling *scaling)
{
    scale_in_strips(overlay_by_vector, scaling, false);
}
