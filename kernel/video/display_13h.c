/* The plain display. In mode 13h, video memory is the picture: a byte for each pixel, row by row.
 *
 * There is only one page, and the monitor is reading it. So every row from the first that changed
 * to the last is copied, from the top down, starting in the retrace. If the copy stays ahead of the
 * beam, nothing tears. */
#include "drivers/video/vga.h"
#include "kernel/video/display.h"

#include <string.h>

static uint8_t *video_memory;
static Rect changed;

/* Before the retrace, so that the copy can start the moment it comes. */
static void prepare(const Frame *frame)
{
    changed = frame_changed_rows(frame);
}

static void show(const Frame *frame)
{
    const int width = frame->size.width;
    const uint8_t *from = &frame->pixels[changed.y * width + changed.x];
    uint8_t *to = &video_memory[changed.y * VGA_WIDTH + vga_margin(width) + changed.x];
    if (changed.width == VGA_WIDTH)
        memcpy(to, from, (size_t)changed.height * VGA_WIDTH);
    else
        for (int row = 0; row < changed.height; row++, to += VGA_WIDTH, from += width)
            memcpy(to, from, (size_t)changed.width);
}

const Display *display_open_13h(uint8_t *pixels)
{
    static const Display display = {"13h", .has_dac = true, .prepare = prepare, .show = show};
    video_memory = pixels;
    return &display;
}
