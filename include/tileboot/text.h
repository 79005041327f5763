/* Text in 8x8 characters, anywhere, with nothing drawn behind it. For other fonts, and to align or
 * wrap, see text_box.h.
 *
 * All text is UTF-8, and a character that the font lacks shows as a box. A byte that is not part of
 * a UTF-8 sequence stands for itself, so "\x80" draws glyph 0x80. What Unicode says to ignore, such
 * as a soft hyphen, takes no room and does not count as a character. */
#pragma once

#include <tileboot/surface.h>

enum { GLYPH_SIZE = 8, FONT_GLYPHS = 256, TEXT_PRINT_MAX = 1023 };

/* The code of the box in font_default. grid_write() stores it for characters beyond Latin-1. */
enum { GLYPH_MISSING = 0x9F };

/* Rows from the top; the highest bit is the leftmost pixel. */
typedef struct {
    uint8_t rows[GLYPH_SIZE];
} Glyph;

/* The first 256 characters of Unicode. Copy one by assignment, then redefine a character likewise:
 *
 *     Font font = font_default;
 *     font.glyphs['@'] = (Glyph){{0x3C, 0x7E, 0xDB, 0xFF, 0xFF, 0xDB, 0x66, 0x3C}};
 */
typedef struct {
    Glyph glyphs[FONT_GLYPHS];
} Font;

/* Latin-1; the control codes are blank, but for GLYPH_MISSING. See also system_rom_font(). */
extern const Font font_default;

/* '\n' starts a new line under `at`. */
void text_draw(const Surface *target, const Font *font, Point at, uint8_t colour, const char *text);

/* The same with printf's formats, less floating point, up to TEXT_PRINT_MAX bytes. */
void text_print(const Surface *target, const Font *font, Point at, uint8_t colour,
                const char *format, ...) __attribute__((format(printf, 5, 6)));

/* The size of what text_draw() would cover. */
Size text_size(const char *text);
