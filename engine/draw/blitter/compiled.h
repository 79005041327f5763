/* A compiled sprite is a small picture turned into the stores that draw it: words of four opaque
 * pixels, and single pixels where a run is too short for a word. They are kept as a list, and not
 * as machine code. Drawing one skips what is transparent and reads neither the target nor a mask,
 * which on a 486 halves the time. With SSE2, masking is the quicker.
 *
 * Each store holds its offset on the target. So this serves only for an unclipped picture, on a
 * target whose pitch is COMPILED_PITCH. engine/draw/compile.h makes them. */
#pragma once

#include <tileboot/surface.h>

enum { COMPILED_PITCH = 320 };

typedef struct {
    uint32_t offset; /* a whole word, which a 486 loads fastest */
    uint32_t pixels;
} Four;

typedef struct {
    uint16_t offset;
    uint8_t colour;
    int8_t move; /* what mirroring adds to the offset */
} Single;

typedef struct CompiledSprite {
    uint32_t four_count, single_count;
    Single *singles;
    int8_t *four_moves; /* `move` for each Four; kept apart, since only mirroring reads them */
    Four fours[];
} CompiledSprite;

static inline bool compiled_suits(Tier tier, int pitch)
{
    return tier == TIER_BASE && pitch == COMPILED_PITCH;
}

/* `corner` is the picture's top left pixel on the target. */
void compiled_draw(uint8_t *corner, const CompiledSprite *compiled);
void compiled_draw_mirrored(uint8_t *corner, const CompiledSprite *compiled);

/* All in one colour, or through a colour map. These are the quickest way with SSE2 too. */
void compiled_draw_flashed(uint8_t *corner, const CompiledSprite *compiled, bool mirrored,
                           uint8_t colour);
void compiled_draw_mapped(uint8_t *corner, const CompiledSprite *compiled, bool mirrored,
                          const uint8_t *map);
