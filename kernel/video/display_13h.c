/* Mode 13h has one page, so a frame is copied to it from the top, ahead of the beam. */
#include "engine/draw/blitter/words.h"
#include "kernel/video/display.h"
#include "kernel/video/segments.h"

#include <string.h>

static uint8_t *video_memory;
static Segments changed;
static bool is_all_changed;

static void prepare(const Frame *frame)
{
    changed = (Segments){0};
    is_all_changed =
        !frame_is_whole(frame) ||
        !frame_visit_changes(frame, (Point){0, 0}, (ChangeReader){segments_add, &changed, NULL});
}

static void copy(const uint8_t *pixels, Rect area)
{
    const int first = area.y * VGA_WIDTH + area.x;
    const int end = first + area.height * VGA_WIDTH;
    if (area.width == VGA_WIDTH)
        memcpy(video_memory + first, pixels + first, (size_t)(end - first));
    else
        for (int at = first; at < end; at += VGA_WIDTH)
            memcpy(video_memory + at, pixels + at, (size_t)area.width);
}

/* Copies the same `rows` of `count` columns of a shelf. `corner` is the first one's offset. */
static void copy_columns(const uint8_t *pixels, int corner, int count, uint32_t rows)
{
    const int width = count * SEGMENT_PIXELS;
    do {
        const BitRun run = bits_take_run(&rows);
        const int first = corner + run.first * VGA_WIDTH;
        const uint8_t *from = pixels + first, *end = pixels + corner + run.end * VGA_WIDTH;
        uint8_t *to = video_memory + first;
        if (count == SEGMENT_COLUMNS)
            words_repeat_copy(to, from, (int)(end - from));
        else if (count == 1)
            for (; from != end; from += VGA_WIDTH, to += VGA_WIDTH)
                words_copy(to, from, SEGMENT_PIXELS);
        else
            for (; from != end; from += VGA_WIDTH, to += VGA_WIDTH)
                words_repeat_copy(to, from, width);
    } while (rows != 0);
}

/* The beam is slow enough for a shelf to be done in any order. */
static void show(const Frame *frame)
{
    if (is_all_changed) {
        copy(frame->pixels, frame->area);
        return;
    }
    for (int top = 0; top < VGA_HEIGHT; top += SHELF_ROWS) {
        const uint32_t *columns = segments_shelf(&changed, (unsigned)top);
        for (int first = 0, end = 1; first < SEGMENT_COLUMNS; first = end++) {
            if (columns[first] == 0)
                continue;
            while (end < SEGMENT_COLUMNS && columns[end] == columns[first])
                end++;
            copy_columns(frame->pixels, top * VGA_WIDTH + first * SEGMENT_PIXELS, end - first,
                         columns[first]);
        }
    }
}

const Display *display_open_13h(uint8_t *pixels)
{
    static const Display display = {"13h", .has_dac = true, .prepare = prepare, .show = show};
    video_memory = pixels;
    return &display;
}
