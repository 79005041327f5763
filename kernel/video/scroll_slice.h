/* A slice is a list of changes, which are then written to video memory a bitplane at a time. */
#pragma once

#include "engine/base/compiler.h"
#include "kernel/video/scroll_page.h"

/* A group is four pixels side by side, and so one address in every bitplane. Its number here is its
 * address in the shadow divided by four, which spares the loops a register. */
enum {
    GROUP_PIXELS = VGA_BITPLANES,
    SEGMENT_GROUPS = SEGMENT_PIXELS / GROUP_PIXELS,
    ROW_GROUPS = VGA_WIDTH / GROUP_PIXELS,
};

/* A slice is full with this many of any sort: few enough to be still in a 486's cache, and enough
 * to pay for choosing the bitplanes. It has room for one more column of a shelf, and for padding.
 */
enum { SLICE_GROUPS = 320, SLICE_PAIRS = 160, SLICE_SEGMENTS = 128 };
enum { COLUMN_MAX = SHELF_ROWS + 2, SLICE_PADDING = 16 };

/* Not 0 for each of a group's pixels that has changed. */
typedef union {
    uint32_t all;
    uint8_t bytes[VGA_BITPLANES];
} Difference;

typedef struct {
    uintptr_t number;
    Difference difference;
} ChangedGroup;

/* Two groups that make an aligned word in each bitplane. An ISA bus takes that as fast as a byte.
 */
typedef struct {
    uintptr_t number;
    Difference left, right;
} ChangedPair;

typedef struct {
    ChangedGroup *group;
    ChangedPair *pair;
    uintptr_t *segment;
} SliceEnds;

typedef struct {
    PageWrite *page;
    uintptr_t distance; /* from the shadow to the picture */
    int end;            /* of the shelf in hand, as a position in video memory */
    SliceEnds next;
    ChangedGroup groups[SLICE_GROUPS + COLUMN_MAX * SEGMENT_GROUPS + SLICE_PADDING];
    ChangedPair pairs[SLICE_PAIRS + COLUMN_MAX * SEGMENT_GROUPS / 2 + SLICE_PADDING];
    uintptr_t segments[SLICE_SEGMENTS + COLUMN_MAX]; /* to be written whole: their first groups */
} Slice;

ALWAYS_INLINE uint8_t *shadow_of(uintptr_t number)
{
    return (uint8_t *)(number * GROUP_PIXELS);
}

static inline uintptr_t number_at(const PageWrite *page, int position)
{
    return ((uintptr_t)page->shadow + (uintptr_t)position) / GROUP_PIXELS;
}

static inline void slice_empty(Slice *slice)
{
    slice->next = (SliceEnds){slice->groups, slice->pairs, slice->segments};
}

/* From the shadow, which has the new pixels by now. It leaves the slice empty. */
void slice_write(Slice *slice);
