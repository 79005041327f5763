#include "engine/base/colour.h"
#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include <limits.h>
#include <string.h>
#include <tileboot/fixed.h>
#include <tileboot/palette.h>

void palette_fill(Palette *palette, Colour colour)
{
    for (int i = 0; i < PALETTE_SIZE; i++)
        palette->colours[i] = colour;
}

void palette_rotate(Palette *palette, uint8_t first, uint8_t last, int steps)
{
    if (last <= first)
        return;
    Colour *range = &palette->colours[first];
    const int count = last - first + 1;
    const size_t wrapping = (size_t)floor_modulo(steps, count);
    const size_t staying = (size_t)count - wrapping;
    Colour before[PALETTE_SIZE];
    memcpy(before, range, (size_t)count * sizeof(Colour));
    memcpy(range + wrapping, before, staying * sizeof(Colour));
    memcpy(range, before + staying, wrapping * sizeof(Colour));
}

void palette_fade(Palette *result, const Palette *from, const Palette *to, int step, int steps)
{
    const Fixed amount = step >= steps ? FIXED_ONE
                         : step <= 0   ? 0
                                       : (Fixed)((int64_t)step * FIXED_ONE / steps);

    /* How far a level moves, for each distance that it could have to go: a 486
     * multiplies slowly. */
    int32_t moves[2 * COLOUR_LEVEL_MAX + 1];
    Fixed move = FIXED_ONE / 2 - COLOUR_LEVEL_MAX * amount;
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++, move += amount)
        moves[i] = fixed_to_int(move);

    const uint8_t *start = (const uint8_t *)from;
    const uint8_t *end = (const uint8_t *)to;
    uint8_t *levels = (uint8_t *)result;
    const uint32_t highest = word_of(COLOUR_LEVEL_MAX);
    for (size_t i = 0; i < sizeof(Palette); i += WORD_SIZE) {
        /* Four levels at once, as the DAC would take them. No byte carries into the next. */
        const uint32_t before = word_read(start + i) & highest;
        const uint32_t distances = (word_read(end + i) & highest) + highest - before;
        uint32_t after = before;
        if (distances != highest) {
            UNROLL(WORD_SIZE)
            for (int shift = 0; shift < WORD_SIZE * CHAR_BIT; shift += CHAR_BIT)
                after += (uint32_t)moves[(uint8_t)(distances >> shift)] << shift;
        }
        word_write(levels + i, after);
    }
}

uint8_t palette_nearest(const Palette *palette, Colour colour)
{
    int nearest = 0;
    int least = INT_MAX;
    for (int i = 0; i < PALETTE_SIZE && least > 0; i++) {
        const int distance = colour_distance(palette->colours[i], colour);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return (uint8_t)nearest;
}
