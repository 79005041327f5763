#include "kernel/video/scroll_edge.h"

#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"

enum { BITPLANE_ROW = VGA_WIDTH / VGA_BITPLANES };

/* `out` is in the column's bitplane. */
NEVER_INLINE FAST_CALL void write_column(uint8_t *out, uint8_t *shadow, const uint8_t *picture,
                                         int rows)
{
    UNROLL(8)
    for (; rows > 0; rows--, out += BITPLANE_ROW, shadow += VGA_WIDTH, picture += VGA_WIDTH) {
        const uint8_t pixel = *picture;
        if (USUALLY(*shadow != pixel))
            *out = *shadow = pixel;
    }
}

void scroll_edge_write(const PageWrite *page, SideEdge edge)
{
    if (edge.size.width > 0)
        scroll_await_beam(page, page->origin + VGA_PIXELS);
    for (int first = edge.first; first < edge.first + edge.size.width; first++) {
        const int row = floor_divide(first, VGA_WIDTH);
        const int skipped = int_max(-row, 0), end = int_min(edge.size.height, VGA_HEIGHT - row);
        if (skipped >= end)
            continue;
        const int at = first + skipped * VGA_WIDTH, position = page->origin + at;
        uint8_t *out = (uint8_t *)vga_select_bitplane(position % VGA_BITPLANES);
        write_column(out + position / VGA_BITPLANES, page->shadow + position, page->picture + at,
                     end - skipped);
    }
}
