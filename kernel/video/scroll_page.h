/* Writes rows of a page to unchained video memory, with as little use of the bus as it can. */
#pragma once

#include "kernel/video/segments.h"

/* A page whose rows are being brought up to date. */
typedef struct {
    uint8_t *shadow; /* all of video memory in the order of its pixels, and kept so */
    const uint8_t *picture;
    int origin;

    /* Once so many groups have changed, a segment that differs at both ends is written whole. That
     * takes far fewer instructions, but more bytes than picking out those that differ. */
    int wholesale_from;
    int groups_changed; /* so far: of four pixels side by side */

    /* Optional. It is called before a write, with how many rows of the page at `shown_origin` that
     * write may reach into. */
    void (*await_beam)(int rows);
    int shown_origin;
} PageWrite;

/* Before writing anything below the position `end` in video memory. */
static inline void scroll_await_beam(const PageWrite *page, int end)
{
    if (page->await_beam)
        page->await_beam(int_clamp((end - page->shown_origin) / VGA_WIDTH + 1, 0, VGA_HEIGHT));
}

/* Writes what differs from the shadow within `count` of the rows that the page reaches, from row
 * `first`. `stale` says where to look, and is of no use afterwards. */
void scroll_page_write(PageWrite *page, Segments *stale, int first, int count);
