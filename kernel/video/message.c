#include "kernel/video/message.h"

#include "drivers/video/dac.h"
#include "drivers/video/vga.h"
#include "engine/text/utf8.h"
#include "kernel/video/framebuffer.h"

#include <string.h>

enum { MARGIN = 2 };
enum { TEXT_WIDTH = VGA_TEXT_COLUMNS * GLYPH_SIZE, ROW_HEIGHT = 12, SCALE_MAX = 4 };

static const Expansion *expansion;
static int scale;
static bool is_tight; /* a web page's framebuffer may be tiny, with no room for any spacing */

static int row_height(void)
{
    return is_tight ? GLYPH_SIZE : ROW_HEIGHT * scale;
}

/* A framebuffer has no text mode, so these two draw the characters. */
static Size framebuffer_enter_text(void)
{
    const Size room = framebuffer_size();
    scale = int_clamp(room.width / TEXT_WIDTH, 1, SCALE_MAX);
    is_tight = room.width < VGA_WIDTH || room.height < VGA_HEIGHT;
    expansion = framebuffer_clear(&palette_default);
    return (Size){int_min(room.width / GLYPH_SIZE, VGA_TEXT_COLUMNS), room.height / row_height()};
}

static void framebuffer_write_text(Point cell, const char *text, uint8_t colour)
{
    uint8_t pixels[TEXT_WIDTH * GLYPH_SIZE] = {0};
    _Alignas(16) uint8_t
        scratch[TEXT_WIDTH * SCALE_MAX * FRAMEBUFFER_PIXEL_BYTES_MAX + EXPAND_SCRATCH_SLACK];
    const Surface line = {.pixels = pixels,
                          .width = text_size(text).width,
                          .height = GLYPH_SIZE,
                          .pitch = TEXT_WIDTH};
    Expansion enlarge = *expansion;
    enlarge.scale = scale;
    enlarge.scratch = scratch;
    text_draw(&line, &font_default, (Point){0, 0}, colour, text);
    const Point at = {cell.x * GLYPH_SIZE * scale, cell.y * row_height()};
    expand_surface(framebuffer_address(at), &line, &enlarge);
}

/* Returns its size in characters. */
static Size open_text_screen(void)
{
    if (framebuffer_is_attached())
        return framebuffer_enter_text();
    vga_enter_text(&font_default);
    dac_write_all(&palette_default);
    return (Size){VGA_TEXT_COLUMNS, VGA_TEXT_ROWS};
}

static void write_line(Point cell, const char *text, uint8_t colour)
{
    if (framebuffer_is_attached()) {
        framebuffer_write_text(cell, text, colour);
        return;
    }
    char codes[VGA_TEXT_COLUMNS + 1] = "";
    for (int i = 0; *text != '\0'; i++)
        codes[i] = (char)utf8_next_font_code(&text);
    vga_write_text(cell, codes, colour);
}

/* How many bytes of `text` go on one line: whole words, where it can. */
static size_t line_length(const char *text, size_t columns)
{
    const char *end = text;
    for (size_t i = 0; i < columns && *end != '\0' && *end != '\n'; i++)
        utf8_next(&end);
    const size_t most = (size_t)(end - text);
    if (*end == '\0' || *end == '\n')
        return most;
    for (size_t length = most; length > 0; length--)
        if (text[length] == ' ')
            return length;
    return most;
}

/* Returns the row below the last that it wrote. */
static int write_wrapped(Size size, int row, const char *text, uint8_t colour)
{
    const int margin = is_tight ? 0 : MARGIN;
    for (; row < size.height && *text != '\0'; row++) {
        char line[VGA_TEXT_COLUMNS * UTF8_LONGEST + 1] = "";
        const size_t length = line_length(text, (size_t)(size.width - 2 * margin));
        write_line((Point){margin, row}, memcpy(line, text, length), colour);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    return row;
}

void message_show(const char *heading, uint8_t colour, const char *message)
{
    const Size size = open_text_screen();
    const int gap = is_tight ? 0 : 1;
    write_wrapped(size, write_wrapped(size, gap, heading, colour) + gap, message, COLOUR_WHITE);
}
