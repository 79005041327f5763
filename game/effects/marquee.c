/* A line of double-width characters in the BIOS's own font, scrolling by single pixels. */
#include "game/effects/effect.h"

#include <string.h>

enum { COLUMNS = 160, CHARACTER_WIDTH = 2 * GLYPH_SIZE };

static Font font;
static Character characters[COLUMNS];
static const Grid LINE = {&font, characters, COLUMNS, 1, .double_width = true};
static int length;

static void append(uint8_t colour, const char *text)
{
    grid_write(&LINE, (Point){length, 0}, colour, text);
    length += (int)strlen(text);
}

static void open_marquee(const Surface *window, Palette *palette)
{
    (void)window;
    (void)palette;
    font = font_default;
    length = 0;
    append(COLOUR_LIGHT_CYAN, system_rom_font(&font) ? " Your PC's ROM font, at F000:FA6E.   "
                                                     : " This PC has no ROM font to show.   ");
    append(COLOUR_YELLOW, "Space flashes.   ");
    append(COLOUR_LIGHT_GREEN, "Tab goes on.   ");
    append(COLOUR_LIGHT_MAGENTA, "F1 helps.");
}

static void draw_marquee(const Surface *window, Palette *palette, int tick)
{
    (void)palette;
    int lap = length * CHARACTER_WIDTH + window->width;
    grid_draw(window, &LINE, (Point){(tick + window->width) % lap - window->width, 0});
}

const Effect effect_marquee = {open_marquee, draw_marquee};
