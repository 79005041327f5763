#include "engine/draw/blitter/compiled.h"
#include "engine/draw/blitter/gather.h"

enum { GROUP = 8 };

/* The next stores to make. */
typedef struct {
    const Four *four;
    const int8_t *four_move;
    const Single *single;
} Next;

typedef void StoreMaker(uint8_t *corner, Next *next);

ALWAYS_INLINE void draw_four(uint8_t *corner, Next *next)
{
    const Four *four = next->four++;
    word_write(corner + four->offset, four->pixels);
}

ALWAYS_INLINE void draw_four_mirrored(uint8_t *corner, Next *next)
{
    const Four *four = next->four++;
    word_write(corner + four->offset + *next->four_move++, __builtin_bswap32(four->pixels));
}

ALWAYS_INLINE void draw_single(uint8_t *corner, Next *next)
{
    const Single *single = next->single++;
    corner[single->offset] = single->colour;
}

ALWAYS_INLINE void draw_single_mirrored(uint8_t *corner, Next *next)
{
    const Single *single = next->single++;
    corner[single->offset + single->move] = single->colour;
}

/* Unrolled, since a jump costs a 486 as much as a store: whole groups, then half a group if that
 * many are left, then a quarter, and so on. */
ALWAYS_INLINE void draw_list(StoreMaker *paint, uint8_t *corner, Next next, uint32_t count)
{
    for (uint32_t groups = count / GROUP; groups > 0; groups--) {
        UNROLL(GROUP)
        for (int i = 0; i < GROUP; i++)
            paint(corner, &next);
    }
    UNROLL(GROUP)
    for (uint32_t part = GROUP / 2; part > 0; part /= 2) {
        if (count & part) {
            UNROLL(GROUP)
            for (uint32_t i = 0; i < part; i++)
                paint(corner, &next);
        }
    }
}

void compiled_draw(uint8_t *corner, const CompiledSprite *compiled)
{
    draw_list(draw_four, corner, (Next){.four = compiled->fours}, compiled->four_count);
    if (compiled->single_count > 0)
        draw_list(draw_single, corner, (Next){.single = compiled->singles}, compiled->single_count);
}

void compiled_draw_mirrored(uint8_t *corner, const CompiledSprite *compiled)
{
    draw_list(draw_four_mirrored, corner, (Next){compiled->fours, compiled->four_moves, NULL},
              compiled->four_count);
    if (compiled->single_count > 0)
        draw_list(draw_single_mirrored, corner, (Next){.single = compiled->singles},
                  compiled->single_count);
}

/* Draws in the colours of `map`, or else all in `ink`. Both flags are constants at each call. */
ALWAYS_INLINE void draw_recoloured(uint8_t *corner, const CompiledSprite *compiled, bool mirrored,
                                   bool is_mapped, const uint8_t *map, uint32_t ink)
{
    const int8_t *move = compiled->four_moves;
    const Four *const fours_end = compiled->fours + compiled->four_count;
    UNROLL(4)
    for (const Four *four = compiled->fours; four != fours_end; four++) {
        const uint32_t word = is_mapped ? word_look_up((const uint8_t *)&four->pixels, map) : ink;
        word_write(corner + four->offset + (mirrored ? *move++ : 0),
                   mirrored ? __builtin_bswap32(word) : word);
    }
    const Single *const singles_end = compiled->singles + compiled->single_count;
    for (const Single *single = compiled->singles; single != singles_end; single++)
        corner[single->offset + (mirrored ? single->move : 0)] =
            is_mapped ? map[single->colour] : (uint8_t)ink;
}

void compiled_draw_flashed(uint8_t *corner, const CompiledSprite *compiled, bool mirrored,
                           uint8_t colour)
{
    if (mirrored)
        draw_recoloured(corner, compiled, true, false, NULL, word_of(colour));
    else
        draw_recoloured(corner, compiled, false, false, NULL, word_of(colour));
}

void compiled_draw_mapped(uint8_t *corner, const CompiledSprite *compiled, bool mirrored,
                          const uint8_t *map)
{
    if (mirrored)
        draw_recoloured(corner, compiled, true, true, map, 0);
    else
        draw_recoloured(corner, compiled, false, true, map, 0);
}
