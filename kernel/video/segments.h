/* A set of places on a VGA's screen, in segments: the 16 pixels that make one aligned dword in each
 * bitplane, and one line of a 486's cache. Areas may overlap, and segments cannot.
 *
 * The set is kept in shelves of 32 rows. A shelf has a word for each column of segments, with a bit
 * for each row, since most of what is drawn has more rows than columns of segments. */
#pragma once

#include "drivers/video/vga.h"
#include "engine/base/bits.h"

enum { SEGMENT_PIXELS = 16, SEGMENT_COLUMNS = VGA_WIDTH / SEGMENT_PIXELS };
enum { SHELF_ROWS = WORD_BITS, SHELVES = 8 };

typedef struct {
    /* Rows are those of video memory, and go round the shelves. The picture begins `indent` pixels
     * into row `top`, and so runs on into one row more than it has. */
    unsigned top, indent;
    uint32_t shelves[SHELVES][SEGMENT_COLUMNS];
} Segments;

/* A ChangeVisitor. The area is on the screen, and not empty. */
void segments_add(const Rect *area, void *segments);

static inline uint32_t *segments_shelf(Segments *set, unsigned row)
{
    return set->shelves[row / SHELF_ROWS % SHELVES];
}

static inline uint32_t segments_bit(unsigned row)
{
    return 1U << row % SHELF_ROWS;
}

/* The bits of so many rows from `row`, as far as its shelf goes. `count` is not 0. */
static inline uint32_t segments_bits(unsigned row, unsigned count)
{
    return (count < SHELF_ROWS ? (1U << count) - 1 : UINT32_MAX) << row % SHELF_ROWS;
}
