/* A set of segments of a page. A segment is 16 pixels of a row: one aligned dword in each bitplane,
 * and one line of a 486's cache. Dirty rectangles overlap, and turning them into a set of segments
 * means that no pixel is looked at twice.
 *
 * A word of the set is one column of segments, 32 rows high, with a bit for each row. That suits
 * sprites, which have more rows than columns of segments. The 20 words side by side are a shelf.
 *
 * The grid is fixed to video memory, and the picture scrolls through it. So the picture may begin
 * anywhere in a row, and each of its rows runs on into the next row of the grid:
 *
 *                |<- indent ->|
 *     top        |            |0000000000000000|     0, 1: the picture's first two rows
 *     top + 1    |000000000000|1111111111111111|
 *     top + 2    |111111111111|...             | */
#pragma once

#include "drivers/video/vga.h"
#include "engine/base/bits.h"

enum { SEGMENT_PIXELS = 16, SEGMENT_COLUMNS = VGA_WIDTH / SEGMENT_PIXELS };
enum { SHELF_ROWS = WORD_BITS, SHELVES = 8 };

typedef struct {
    unsigned top, indent; /* rows count modulo the height of all the shelves */
    uint32_t shelves[SHELVES][SEGMENT_COLUMNS];
} Segments;

/* A RectVisitor. The area is on the page, and not empty. */
void segments_add(Rect area, void *segments);

static inline uint32_t *segments_shelf(Segments *set, unsigned row)
{
    return set->shelves[row / SHELF_ROWS % SHELVES];
}

static inline uint32_t segments_bit(unsigned row)
{
    return 1U << row % SHELF_ROWS;
}

/* The bits of `count` rows from `row`, less any that are beyond its shelf. `count` is not 0. */
static inline uint32_t segments_bits(unsigned row, unsigned count)
{
    return (count < SHELF_ROWS ? (1U << count) - 1 : UINT32_MAX) << row % SHELF_ROWS;
}
