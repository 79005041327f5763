/* A batch is a list of changes to video memory. Selecting a bitplane is a slow port write, so the
 * changes are collected first, and then written one bitplane at a time.
 *
 * In unchained memory, pixel n is byte n / 4 of bitplane n % 4. So changes are listed as:
 *
 *     pixels        0 1 2 3 | 4 5 6 7 | 8 9 A B | C D E F      in each bitplane
 *     a group       <----->                                    a byte
 *     a pair        <--------------->                          an aligned word
 *     a segment     <----------------------------------->      an aligned dword */
#pragma once

#include "engine/base/compiler.h"
#include "kernel/video/scroll_page.h"

/* A group's `number` is its address in the shadow, divided by four. One register then indexes both
 * the shadow (times four) and a bitplane (plus a constant). */
enum {
    GROUP_PIXELS = VGA_BITPLANES,
    SEGMENT_GROUPS = SEGMENT_PIXELS / GROUP_PIXELS,
    ROW_GROUPS = VGA_WIDTH / GROUP_PIXELS,
};

/* A batch is written once any list is this long: short enough to be still in a 486's cache, and
 * long enough to pay for selecting the bitplanes. Lengths are checked only after each column of a
 * shelf, so the lists have room for one column more, and for padding. */
enum { BATCH_GROUPS = 96, BATCH_PAIRS = 80, BATCH_SEGMENTS = 128 };
enum { COLUMN_MAX = SHELF_ROWS + 2, BATCH_PADDING = 8 };

/* A group or a pair. A bitplane gets a pair's whole word if either of its bytes has changed: a
 * 16-bit card takes a word as fast as a byte. */
typedef struct {
    uintptr_t number;
    union {
        uint32_t difference; /* new pixels XOR old ones; for a pair, its two groups' ORed */
        uint8_t in_bitplane[VGA_BITPLANES];
    };
} Change;

typedef struct {
    Change *group, *pair;
    uintptr_t *segment;
} BatchEnds;

typedef struct {
    PageWrite *page;
    uintptr_t distance; /* from a pixel's address in the shadow to its address in the picture */
    int end;            /* all the listed changes lie before this pixel of video memory */
    BatchEnds next;
    Change groups[BATCH_GROUPS + COLUMN_MAX * SEGMENT_GROUPS + BATCH_PADDING];
    Change pairs[BATCH_PAIRS + COLUMN_MAX * SEGMENT_GROUPS / 2 + BATCH_PADDING];
    uintptr_t segments[BATCH_SEGMENTS + COLUMN_MAX]; /* to be written whole: their first groups */
} Batch;

ALWAYS_INLINE uint8_t *shadow_of(uintptr_t number)
{
    return (uint8_t *)(number * GROUP_PIXELS);
}

static inline uintptr_t number_at(const PageWrite *page, int position)
{
    return ((uintptr_t)page->shadow + (uintptr_t)position) / GROUP_PIXELS;
}

static inline void batch_empty(Batch *batch)
{
    batch->next = (BatchEnds){batch->groups, batch->pairs, batch->segments};
}

/* Writes the listed pixels from the shadow, which has them by now, and empties the batch. */
void batch_write(Batch *batch);
