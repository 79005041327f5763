/* drivers/video has the VGA and its colour table (dac.h). Modes are set by their registers alone,
 * so that they need no BIOS, and work in a panic too. */
#pragma once

#include <tileboot/text.h>

enum {
    VGA_WIDTH = 320,
    VGA_HEIGHT = 200,
    VGA_PIXELS = VGA_WIDTH * VGA_HEIGHT,
    VGA_BITPLANES = 4,
    VGA_BITPLANE_SIZE = 1 << 16,
    VGA_TEXT_COLUMNS = 80,
    VGA_TEXT_ROWS = 25,

    /* The beam's lines in a frame, and from the start of the retrace to the end of the picture. */
    VGA_FRAME_LINES = 449,
    VGA_RETRACE_TO_END_LINES = 437,
    VGA_LINES_A_ROW = 2,
};

/* Mode 13h. Returns its pixels, which are not cleared. */
uint8_t *vga_enter_13h(void);

/* From mode 13h to all 256 KB, cleared. Pixel n is then byte n / 4 of bitplane n % 4. */
void vga_unchain(void);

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
