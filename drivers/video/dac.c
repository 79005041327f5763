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
    port_write8(PIXEL_MASK, UINT8_MAX);
    port_write8(WRITE_INDEX, 0);
    for (int i = 0; i < PALETTE_SIZE; i++)
        write_colour(palette->colours[i]);
}

void dac_write_changes(const Palette *current, const Palette *next)
{
    const Colour *shown = current->colours, *wanted = next->colours;
    const Colour *const end = wanted + PALETTE_SIZE;
    for (; wanted < end; shown++, wanted++) {
        if (colour_equal(shown, wanted))
            continue;
        port_write8(WRITE_INDEX, (uint8_t)(wanted - next->colours));
        do /* the DAC's index moves on by itself */
            write_colour(*wanted);
        while (shown++, ++wanted < end && !colour_equal(shown, wanted));
        if (wanted == end)
            return;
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
