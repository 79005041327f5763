/* The DAC turns each pixel's byte into a colour, by a table of 256 entries. An entry is three
 * levels from 0 to 63. Write an entry's number to WRITE_INDEX, then red, green and blue to DATA;
 * the DAC then moves on to the next entry by itself. */
#include "drivers/video/dac.h"

#include "drivers/pc/port.h"

#include <stdbool.h>

enum { PIXEL_MASK = 0x3C6, READ_INDEX = 0x3C7, WRITE_INDEX = 0x3C8, DATA = 0x3C9 };

/* Red and green as one number, to save a comparison. */
static bool colour_equal(const Colour *a, const Colour *b)
{
    return (a->red | a->green << 8) == (b->red | b->green << 8) && a->blue == b->blue;
}

static void write_colour(Colour colour)
{
    port_write8(DATA, colour.red);
    port_write8(DATA, colour.green);
    port_write8(DATA, colour.blue);
}

void dac_write_all(const Palette *palette)
{
    port_write8(PIXEL_MASK, UINT8_MAX); /* pixels are ANDed with this first */
    port_write8(WRITE_INDEX, 0);
    for (int i = 0; i < PALETTE_SIZE; i++)
        write_colour(palette->colours[i]);
}

/* A port write takes about a microsecond, so all 768 would use most of the blanking. */
void dac_write_changes(const Palette *current, const Palette *next)
{
    int dac_index = -1; /* a run of changed entries needs only its first index */
    for (int i = 0; i < PALETTE_SIZE; i++) {
        if (colour_equal(&current->colours[i], &next->colours[i]))
            continue;
        if (i != dac_index)
            port_write8(WRITE_INDEX, (uint8_t)i);
        write_colour(next->colours[i]);
        dac_index = i + 1;
    }
}

void dac_read(Palette *palette)
{
    port_write8(READ_INDEX, 0);
    for (int i = 0; i < PALETTE_SIZE; i++) {
        palette->colours[i].red = port_read8(DATA) & COLOUR_LEVEL_MAX;
        palette->colours[i].green = port_read8(DATA) & COLOUR_LEVEL_MAX;
        palette->colours[i].blue = port_read8(DATA) & COLOUR_LEVEL_MAX;
    }
}
