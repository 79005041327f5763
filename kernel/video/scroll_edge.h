/* Writes the thin edge that a step sideways brings into sight. A column of pixels lies in one
 * bitplane, so it costs a fraction of what its segments would. */
#pragma once

#include "kernel/video/scroll_page.h"

typedef struct {
    int first; /* its top left pixel, counted from the picture's; it may be off the picture */
    Size size; /* all zeros if there is no edge */
} SideEdge;

static inline bool scroll_edge_suits(Rect area)
{
    return area.width <= VGA_BITPLANES && area.height >= SHELF_ROWS;
}

/* Writes what differs from the shadow there. */
void scroll_edge_write(const PageWrite *page, SideEdge edge);
