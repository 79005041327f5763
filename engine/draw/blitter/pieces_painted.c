/* Pieces in other colours than their own. Doing a pixel twice does no harm here. */
#include "engine/draw/blitter/gather.h"
#include "engine/draw/blitter/pieces.h"

/* Both flags are constants. */
ALWAYS_INLINE void paint_pieces(uint8_t *corner, const Pieces *pieces, bool mirrored,
                                bool is_mapped, const uint8_t *map, uint32_t ink)
{
    const int8_t *move = pieces->four_moves;
    const Four *const fours_end = pieces->fours + pieces->four_count;
    UNROLL(4)
    for (const Four *four = pieces->fours; four != fours_end; four++) {
        const uint32_t word = is_mapped ? word_look_up((const uint8_t *)&four->pixels, map) : ink;
        word_write(corner + four->offset + (mirrored ? *move++ : 0),
                   mirrored ? __builtin_bswap32(word) : word);
    }
    const Single *const singles_end = pieces->singles + pieces->single_count;
    for (const Single *single = pieces->singles; single != singles_end; single++)
        corner[single->offset + (mirrored ? single->move : 0)] =
            is_mapped ? map[single->colour] : (uint8_t)ink;
}

void pieces_draw_flashed(uint8_t *corner, const Pieces *pieces, bool mirrored, uint8_t colour)
{
    if (mirrored)
        paint_pieces(corner, pieces, true, false, NULL, word_of(colour));
    else
        paint_pieces(corner, pieces, false, false, NULL, word_of(colour));
}

void pieces_draw_mapped(uint8_t *corner, const Pieces *pieces, bool mirrored, const uint8_t *map)
{
    if (mirrored)
        paint_pieces(corner, pieces, true, true, map, 0);
    else
        paint_pieces(corner, pieces, false, true, map, 0);
}
