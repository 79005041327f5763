#include "engine/draw/expand.h"
#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include <string.h>

enum { PACKED_PIXEL = 3 };

/* For 24 bits a pixel. Each is written as a word, whose extra byte the next pixel overwrites. */
static void spread_packed(const Expansion *expansion, const uint8_t *source, int count)
{
    uint8_t *target = expansion->scratch;
    for (int x = 0; x < count; x++) {
        const uint32_t colour = expansion->colours[source[x]];
        for (int copies = expansion->scale; copies > 0; copies--, target += PACKED_PIXEL)
            word_write(target, colour);
    }
}

void expand_surface(uint8_t *destination, const Surface *source, const Expansion *expansion)
{
    /* Pixels of 1 or 2 bytes are repeated to fill a word. */
    uint32_t repeated[PALETTE_SIZE];
    const uint32_t *patterns = expansion->colours;
    if (expansion->bytes_per_pixel < PACKED_PIXEL) {
        for (int i = 0; i < PALETTE_SIZE; i++)
            repeated[i] = expansion->bytes_per_pixel == 1 ? word_of((uint8_t)patterns[i])
                                                          : (uint16_t)patterns[i] * 0x00010001U;
        patterns = repeated;
    }

    const int run = expansion->bytes_per_pixel * expansion->scale;
    for (int y = 0; y < source->height; y++) {
        const uint8_t *row = pixel_address(source, 0, y);
        if (expansion->bytes_per_pixel == PACKED_PIXEL)
            spread_packed(expansion, row, source->width);
        else
            blitter_for(source)->spread(expansion->scratch, row, source->width, patterns, run);
        for (int copies = expansion->scale; copies > 0; copies--, destination += expansion->pitch)
            memcpy(destination, expansion->scratch, (size_t)source->width * (size_t)run);
    }
}
