#include "engine/draw/blitter/scale_strips.h"

/* The pixels and their mask are made once for all the rows that show them. */
ALWAYS_INLINE void overlay_repeatedly(Strip *strip, const uint8_t *first)
{
    const uint32_t word = strip_gather(strip, first);
    const uint32_t mask = word_mask_of_zeros(word);
    do {
        word_write(strip->target, (word_read(strip->target) & mask) | word);
        strip_descend(strip);
    } while (!*strip->rows);
}

void scale_repeating(const Scaling *scaling)
{
    scale_in_strips(overlay_repeatedly, scaling, true);
}

ALWAYS_INLINE void overlay_pixel(uint8_t *target, uint32_t colour)
{
    KEEP_IN(BYTE_REGISTERS, colour);
    if (USUALLY(colour != 0))
        *target = (uint8_t)colour;
}

/* For one row, four tests cost less than a mask, and the target need not be read. */
ALWAYS_INLINE void overlay_singly(Strip *strip, const uint8_t *first)
{
    overlay_pixel(strip->target, first[0]);
    overlay_pixel(strip->target + 1, first[strip->second]);
    overlay_pixel(strip->target + 2, first[strip->third]);
    overlay_pixel(strip->target + 3, first[strip->fourth]);
    strip_descend(strip);
}

void scale_base(const Scaling *scaling)
{
    scale_in_strips(overlay_singly, scaling, false);
}
