/* Palettes as plain values. To see one, store it in screen_palette(); to animate it, change that a
 * little on every tick. Nothing here waits. */
#pragma once

#include <stdint.h>

enum { PALETTE_SIZE = 256, COLOUR_LEVEL_MAX = 63 };

/* The first 16 indices of every palette, unless --palette or a QBasic picture chose others. */
enum {
    COLOUR_BLACK,
    COLOUR_BLUE,
    COLOUR_GREEN,
    COLOUR_CYAN,
    COLOUR_RED,
    COLOUR_MAGENTA,
    COLOUR_BROWN,
    COLOUR_LIGHT_GREY,
    COLOUR_DARK_GREY,
    COLOUR_LIGHT_BLUE,
    COLOUR_LIGHT_GREEN,
    COLOUR_LIGHT_CYAN,
    COLOUR_LIGHT_RED,
    COLOUR_LIGHT_MAGENTA,
    COLOUR_YELLOW,
    COLOUR_WHITE,
    COLOUR_STANDARD_COUNT,
};

/* Each 0 to COLOUR_LEVEL_MAX, as the VGA's DAC takes them. */
typedef struct {
    uint8_t red, green, blue;
} Colour;

typedef struct {
    Colour colours[PALETTE_SIZE];
} Palette;

/* What a VGA BIOS sets in mode 13h. */
extern const Palette palette_default;

/* Every entry the same: something to fade to. */
void palette_fill(Palette *palette, Colour colour);

/* Moves entries `first` to `last` up by `steps`, or down if negative, wrapping within the range. */
void palette_rotate(Palette *palette, uint8_t first, uint8_t last, int steps);

/* `from` at step 0, `to` at step `steps`, and a mix in between. `result` may be either. */
void palette_fade(Palette *result, const Palette *from, const Palette *to, int step, int steps);

/* The lowest index that is as close to `colour` as any. */
uint8_t palette_nearest(const Palette *palette, Colour colour);
