/* Hardware scrolling, for a bus too slow to take a whole frame at every refresh.
 *
 * Unchained video memory is one long line of pixels, and the card can show any screenful of them,
 * a page. If a page's origin moves by dy * width + dx when the camera moves by (dx, dy), nearly all
 * that the page holds is still right. The dirty rectangles say where it may not be. There the frame
 * is compared with the shadow, a copy of video memory in RAM, and only what differs is written. So
 * a wrong camera costs time, but never gives a wrong pixel.
 *
 *     0                                                     256 KB
 *     |    [ front ]-->      [ back ]-->       [ spare ]-->      |
 *
 * Three pages are spread evenly through the memory, and all move together. Front and back take
 * turns on the screen. Cards differ on what they show past the end of memory, so a page that
 * reaches the end drops out of use until it has come round to the start. The spare takes its place,
 * having been brought up to date a few rows at a time in the frames before.
 *
 * A page has as many rows as the screen. It is always VGA_WIDTH wide, and a narrower screen lies in
 * its middle, between margins of colour 0.
 *
 *     scroll.c        chooses the page, and finds the segments of it that may be stale
 *     scroll_page.c   compares those with the frame, and lists the differences in a batch
 *     scroll_batch.c  writes a batch to the card */
#pragma once

#include "kernel/video/display.h"
#include "kernel/video/scroll_page.h"

enum { SCROLL_PAGES = 3 };

/* How much of the spare page is brought up to date in one frame. */
enum { SPARE_PART_ROWS = 20, SPARE_PART_PIXELS = SPARE_PART_ROWS * VGA_WIDTH };

/* Starts zeroed, as video memory must. */
typedef struct {
    _Alignas(SEGMENT_PIXELS) uint8_t shadow[SCROLL_MEMORY]; /* in the order of the pixels */

    /* When a frame fills only part of a page, this is the old picture with that part put in. */
    uint8_t composed[VGA_PIXELS_MAX];
    bool composed_is_on_show;

    Segments changes[2]; /* where this frame may differ from the last, and that from its last */
    int newer;           /* which of the two is this frame's */
    int groups_changed;  /* in the last frame; a group is four pixels side by side */
    uint32_t frames;
    Point camera;
    int rows; /* of a page */

    int travel;       /* how far all the pages have moved, modulo the memory that they use */
    int front;        /* the page on the screen, from 0 to 2 */
    int former_front; /* the page that was on the screen before it */
    int back_ahead;   /* 0 if the back page is the next after the front one, 1 if the spare is */
    int spare_part;   /* the last that was brought up to date */

    /* Optional. If the front page is only queued, the beam is still reading the former one, which
     * is the page to be written next. This waits until the beam has passed so many of its rows. */
    void (*await_beam)(int rows);
    int former_origin;
} Scroll;

/* Writes the frame to a page that is out of sight, and returns that page's origin. The page must be
 * on the screen, or queued, before the next call. */
uint32_t scroll_write(Scroll *scroll, const Frame *frame);

/* For taking over from another display, which has left video memory unlike the shadow. This puts
 * a whole frame at the start of the shadow, as the front page. Then call scroll_page_write_all().
 */
void scroll_restart(Scroll *scroll, const Frame *frame);
