#include "kernel/video/message.h"

#include "drivers/video/dac.h"
#include "drivers/video/vga.h"
#include "engine/text/utf8.h"
#include "kernel/video/framebuffer.h"

#include <string.h>

enum { MARGIN = 2, HEADING_ROW = 1, MESSAGE_ROW = 3 };
enum { TEXT_WIDTH = VGA_TEXT_COLUMNS * GLYPH_SIZE, ROW_HEIGHT = 12, SCALE_MAX = 4 };

static const Expansion *expansion;
static int scale;

/* A framebuffer has no text mode, so these two draw the characters. */
static Size framebuffer_enter_text(void)
{
    const Size room = framebuffer_size();
    scale = int_clamp(room.width / TEXT_WIDTH, 1, SCALE_MAX);
    expansion = framebuffer_clear(&palette_default);
    return (Size){int_min(room.width / GLYPH_SIZE, VGA_TEXT_COLUMNS),
                  room.height / (ROW_HEIGHT * scale)};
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
    const Point at = {cell.x * GLYPH_SIZE * scale, cell.y * ROW_HEIGHT * scale};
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

static void write_line(int row, const char *text, uint8_t colour)
{
    if (framebuffer_is_attached()) {
        framebuffer_write_text((Point){MARGIN, row}, text, colour);
        return;
    }
    char codes[VGA_TEXT_COLUMNS + 1] = "";
    for (int i = 0; *text != '\0'; i++)
        codes[i] = (char)utf8_next_font_code(&text);
    vga_write_text((Point){MARGIN, row}, codes, colour);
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

void message_show(const char *heading, uint8_t colour, const char *message)
{
    const Size size = open_text_screen();
    write_line(HEADING_ROW, heading, colour);
    for (int row = MESSAGE_ROW; row < size.height && *message != '\0'; row++) {
        char line[VGA_TEXT_COLUMNS * UTF8_LONGEST + 1] = "";
        const size_t length = line_length(message, (size_t)(size.width - 2 * MARGIN));
        write_line(row, memcpy(line, message, length), COLOUR_WHITE);
        message += length + (message[length] == ' ' || message[length] == '\n');
    }
}
