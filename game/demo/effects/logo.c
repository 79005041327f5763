/* The logo: text enlarged by a quad, coloured by PUT_AND, and waved by an offset for each line. */
#include "game/demo/effects/effect.h"
#include "game/demo/ramp.h"

enum { SCALE = 3, HEIGHT = SCALE * GLYPH_SIZE, HORIZON = 11, SWAY = 4, EVERY_BIT = 0xFF };

static const char NAME[] = "TILEBOOT";

static Surface logo;

static void open_logo(const Surface *window, Palette *palette)
{
    (void)window;
    ramp(palette, LOGO_COLOURS, HORIZON, (Colour){12, 24, 60}, (Colour){60, 63, 63});
    ramp(palette, LOGO_COLOURS + HORIZON, HEIGHT - HORIZON, (Colour){44, 16, 4},
         (Colour){63, 63, 34});

    Surface letters = surface_new(text_size(NAME));
    text_draw(&letters, &font_default, (Point){0, 0}, EVERY_BIT, NAME);

    int width = (SCALE + 1) * letters.width;
    Surface stencil = surface_new((Size){width, HEIGHT});
    const Point corners[4] = {{0, 0}, {width, 0}, {width, HEIGHT}, {0, HEIGHT}};
    quad_draw(&stencil, &letters, corners, QUAD_OPAQUE);

    logo = surface_new((Size){width + 4 * SWAY, HEIGHT}); /* with room to sway in */
    for (int y = 1; y < HEIGHT; y++)
        surface_fill(&logo, (Rect){2 * SWAY, y, width, 1}, LOGO_COLOURS + y);
    surface_put(&logo, &stencil, (Point){2 * SWAY, 1}, PUT_AND);
}

static void draw_logo(const Surface *window, Palette *palette, int tick)
{
    (void)palette;
    int16_t waves[HEIGHT];
    for (int y = 0; y < HEIGHT; y++)
        waves[y] = (int16_t)swing(y * 22 + tick * 8 + 250, SWAY);

    const int width = logo.width - 2 * SWAY;
    const Surface middle =
        surface_window(window, (Rect){(window->width - width) / 2, 0, width, HEIGHT});
    const Band band = {HEIGHT, .surface = &logo, .scroll = {SWAY, 0}, .line_offsets = waves};
    bands_draw(&middle, &band, 1);
}

const Effect effect_logo = {open_logo, draw_logo};
