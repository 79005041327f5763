#include "kernel/video/framebuffer_text.h"

#include "drivers/video/vga.h"
#include "kernel/video/framebuffer.h"

#include <tileboot/text.h>

enum { TEXT_WIDTH = VGA_TEXT_COLUMNS * GLYPH_SIZE, ROW_HEIGHT = 12, SCALE_MAX = 4 };

static const Expansion *expansion;
static int scale;

Size framebuffer_enter_text(void)
{
    const Size room = framebuffer_size();
    scale = int_clamp(room.width / TEXT_WIDTH, 1, SCALE_MAX);
    expansion = framebuffer_clear(&palette_default);
    return (Size){int_min(room.width / GLYPH_SIZE, VGA_TEXT_COLUMNS),
                  room.height / (ROW_HEIGHT * scale)};
}

void framebuffer_write_text(Point cell, const char *text, uint8_t colour)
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
