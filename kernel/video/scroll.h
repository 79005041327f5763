/* Hardware scrolling, for a bus too slow to take a whole frame 70 times a second.
 *
 * Unchained video memory is one line of pixels, and a page is any 64,000 of them in a row. When a
 * page's origin moves as the camera did, nearly all that it holds is still right. The journal says
 * where it may not be; there the picture is compared with a copy of the page in RAM, and what
 * differs is written. So a wrong camera costs time, never pixels.
 *
 * Three pages are spread evenly round the memory, and move together. Two take turns on the screen.
 * Cards differ on what lies past the end of memory, so a page that reaches it drops out, and comes
 * round to the start. At most one is out at a time. The third takes its place, having been brought
 * up to date a part at a time in the frames before. */
#pragma once

#include "kernel/video/frame.h"
#include "kernel/video/scroll_edge.h"

enum { SCROLL_PAGES = 3, SCROLL_MEMORY = VGA_BITPLANES * VGA_BITPLANE_SIZE };

/* So much of the third page is brought up to date in a frame. */
enum { SPARE_PART_ROWS = 20, SPARE_PART_PIXELS = SPARE_PART_ROWS * VGA_WIDTH };

/* Where a frame may differ from the one before. */
typedef struct {
    Segments segments;
    SideEdge edge;
} Changes;

/* Starts zeroed, as video memory must. */
typedef struct {
    _Alignas(SEGMENT_PIXELS)
        uint8_t shadow[SCROLL_MEMORY]; /* video memory, in the order of its pixels */
    uint8_t composed[VGA_PIXELS];      /* the picture, when only part of it is new */
    bool composed_is_on_show;
    Changes changes[2]; /* of this frame and the last, by turns */
    int newer;
    int former_front;   /* the page that was on the screen before the front one */
    int groups_changed; /* in the last frame */
    uint32_t frames;
    Point camera;
    int travel;     /* of all the pages, round the memory */
    int front;      /* the page on the screen, from 0 to 2 */
    int back_ahead; /* 0 if the back page is the one after it, 1 if the one after that */
    int spare_part; /* the next to bring up to date */

    /* Optional. The front page may be only queued, with the former one still on the screen. This
     * waits until the beam has left so many of that one's rows. */
    void (*await_beam)(int rows);
    int former_origin;
} Scroll;

/* Writes the picture on show, with the frame's area changed, to a page that is out of sight.
 * Returns that page's origin, which must be on the screen, or queued, before the next call. */
uint32_t scroll_write(Scroll *scroll, const Frame *frame);
