/* The plain display. In mode 13h, video memory is the picture: a byte for each pixel, row by row.
 *
 * There is only one page, and the monitor is reading it. So the rows that changed are copied from
 * the top down, starting in the retrace. If the copy stays ahead of the beam, nothing tears. */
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
    const int pitch = frame->size.width;
    const int first = changed.y * pitch + changed.x, end = first + changed.height * pitch;
    if (changed.width == pitch)
        memcpy(video_memory + first, frame->pixels + first, (size_t)(end - first));
    else
        for (int at = first; at < end; at += pitch)
            memcpy(video_memory + at, frame->pixels + at, (size_t)changed.width);
}

const Display *display_open_13h(uint8_t *pixels)
{
    static const Display display = {"13h", .has_dac = true, .prepare = prepare, .show = show};
    video_memory = pixels;
    return &display;
}
