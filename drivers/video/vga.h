/* drivers/video has the VGA and its colour table (dac.h). Modes are set by their registers alone,
 * so that they need no BIOS, and work in a panic too. */
#pragma once

#include <tileboot/text.h>

enum {
    VGA_WIDTH = 320,
    VGA_HEIGHT = 200, /* of mode 13h */
    VGA_PIXELS = VGA_WIDTH * VGA_HEIGHT,
    VGA_HEIGHT_MAX = 240, /* of Mode X */
    VGA_PIXELS_MAX = VGA_WIDTH * VGA_HEIGHT_MAX,
    VGA_BITPLANES = 4,
    VGA_BITPLANE_SIZE = 1 << 16,
    VGA_TEXT_COLUMNS = 80,
    VGA_TEXT_ROWS = 25,
};

/* Every monitor takes both: 200 rows at 70 Hz, or 240 at 60 Hz, where pixels are square. */
typedef enum { VGA_70_HZ, VGA_60_HZ } VgaTiming;

/* Mode 13h. Returns its pixels, which are not cleared. */
uint8_t *vga_enter_13h(void);

/* Shows so many rows, in the middle of the monitor. They must fit the timing. */
void vga_set_timing(VgaTiming timing, int rows);

/* Rows are always VGA_WIDTH wide. A narrower picture is centred by so many pixels on its left. */
static inline int vga_margin(int width)
{
    return (VGA_WIDTH - width) / 2;
}

/* The beam's lines in a whole frame, and from the start of the retrace to the top of a row. */
int vga_frame_lines(void);
int vga_lines_to_row(int row);

/* Mode 13h is chained, and reaches 64 KB. Unchained, pixel n is byte n / 4 of bitplane n % 4, which
 * reaches all 256 KB. A change scrambles the picture, and selects all the bitplanes. */
void vga_set_chained(bool is_chained);

/* Returns the memory through which that bitplane is now written. */
volatile uint8_t *vga_select_bitplane(int bitplane);

/* Together these show the picture that begins at pixel `origin`. The start address moves it by
 * fours, and the panning by the rest. Cards latch the start address as the retrace begins, and the
 * panning later. So set the start before a retrace, and the panning during it. */
void vga_set_start(uint32_t origin);
void vga_set_panning(uint32_t origin);

bool vga_in_retrace(void);

/* A cleared text screen, in the first 16 colours of the DAC. */
void vga_enter_text(const Font *font);
void vga_write_text(Point cell, const char *text, uint8_t colour);
