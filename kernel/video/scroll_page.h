/* Brings rows of a page up to date, with as few writes to video memory as it can. */
#pragma once

#include "kernel/video/segments.h"

enum { SCROLL_MEMORY = VGA_BITPLANES * VGA_BITPLANE_SIZE };

typedef struct {
    uint8_t *shadow; /* all of video memory in the order of its pixels; it is updated too */
    const uint8_t *picture;
    int origin, rows;

    /* Once `groups_changed` reaches this, a segment that differs at both ends is written whole.
     * That puts more bytes on the bus than picking out its changes, but takes far fewer
     * instructions. */
    int wholesale_from;
    int groups_changed; /* so far; a group is four pixels side by side */

    /* Optional. The beam may still be reading a page at `shown_origin` that overlaps this one. This
     * is called before each batch of writes, and waits until the beam has passed so many rows. */
    void (*await_beam)(int rows);
    int shown_origin;
} PageWrite;

/* Compares the `stale` segments in `count` rows from `first`, and writes what differs. These are
 * rows of the grid of segments, of which a page reaches one more than it has. It spoils `stale`. */
void scroll_page_write(PageWrite *page, Segments *stale, int first, int count);

/* Makes at least the first `pixels` of video memory like the shadow, in their order. */
void scroll_page_write_all(uint8_t *shadow, int pixels);
