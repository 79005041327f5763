/* A display gets frames from the back buffer to the monitor. There are three, and a game cannot
 * tell them apart: mode 13h, hardware scrolling (scroll.h), and the loader's framebuffer. Each
 * starts all black, and then sends only what has changed. */
#pragma once

#include "engine/draw/dirty.h"
#include "formats/options.h"
#include "kernel/time/clock.h"

#include <tileboot/palette.h>

typedef struct {
    const uint8_t *pixels; /* the back buffer's, with no gaps between rows */
    Size size;
    Rect area;      /* the part to show: all of it, or what frame_present_area() was given */
    Point camera;   /* from screen()->camera_hint */
    Time last_work; /* that the frame before this one took */

    const Palette *palette; /* these two are set only after the display's prepare() */
    bool palette_changed;

    /* Showing part of a frame leaves other changes unsent. So changes count from the last frame
     * that was shown whole, and `follows_whole` says whether that was the previous one. */
    DirtyMark whole_at;
    bool follows_whole;
} Frame;

static inline bool frame_is_whole(const Frame *frame)
{
    return frame->area.width == frame->size.width && frame->area.height == frame->size.height;
}

/* A frame goes out in these steps, of which a display may leave any NULL:
 *
 *                                          | the retrace begins
 *     prepare() -> queue() -> wait ------> | flip() -> the DAC is set -> show()
 *
 * A display with one page writes it in show(). A display with several writes a hidden page in
 * prepare(), and has no show(). Its flip() may be called from an interrupt. */
typedef struct Display {
    const char *name;
    bool has_dac;                                        /* if not, show() must apply the palette */
    const struct Display *(*choose)(const Frame *frame); /* may give the frame to another */
    void (*prepare)(const Frame *frame);
    void (*queue)(void); /* tells the card which page to show from the next retrace */
    void (*flip)(void);  /* comes first, since setting the DAC may take all the blanking */
    void (*show)(const Frame *frame);
} Display;

/* Mode 13h or the scrolling display, up to 320x240. `black` is a screenful of zeros. */
const Display *display_open_vga(VideoChoice wanted, Size size, const uint8_t *black);

/* For display_open_vga(), once the VGA is in mode 13h and cleared. */
const Display *display_open_13h(uint8_t *pixels);

/* The framebuffer must be attached, and at least this large. */
const Display *display_open_framebuffer(Size size);

/* Visits the rectangles that a display must look at to show this frame. `step` is the camera's
 * move if the display has scrolled its picture to follow it, or else (0, 0). Returns false if the
 * display must look at everything. */
bool frame_visit_changes(const Frame *frame, Point step, RectVisitor *visit, void *context);

/* The rows of the frame's area from the first that has changed to the last. It may be empty. */
Rect frame_changed_rows(const Frame *frame);
