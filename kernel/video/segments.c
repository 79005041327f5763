#include "kernel/video/segments.h"

#include "engine/base/compiler.h"

static inline void add_block(Segments *set, unsigned left, unsigned right, unsigned row,
                             unsigned height)
{
    for (const unsigned end = row + height; (int)(end - row) > 0;
         row = (row | (SHELF_ROWS - 1)) + 1) {
        const uint32_t bits = segments_bits(row, end - row);
        uint32_t *column = segments_shelf(set, row) + left;
        const uint32_t *last = column + (right - left);
        do
            *column |= bits;
        while (column++ != last);
    }
}

NEVER_INLINE FAST_CALL void add_area(Segments *set, const Rect *area)
{
    const unsigned left = (set->indent + (unsigned)area->x) / SEGMENT_PIXELS;
    const unsigned right = (set->indent + (unsigned)(area->x + area->width - 1)) / SEGMENT_PIXELS;
    const unsigned row = set->top + (unsigned)area->y;
    if (left < SEGMENT_COLUMNS)
        add_block(set, left, right < SEGMENT_COLUMNS ? right : SEGMENT_COLUMNS - 1, row,
                  (unsigned)area->height);
    if (right >= SEGMENT_COLUMNS)
        add_block(set, left > SEGMENT_COLUMNS ? left - SEGMENT_COLUMNS : 0, right - SEGMENT_COLUMNS,
                  row + 1, (unsigned)area->height);
}

void segments_add(const Rect *area, void *segments)
{
    Segments *set = segments;
    if (area->width > 1 || area->height > 1) {
        add_area(set, area);
        return;
    }
    const unsigned column = (set->indent + (unsigned)area->x) / SEGMENT_PIXELS;
    const unsigned row = set->top + (unsigned)area->y + (column >= SEGMENT_COLUMNS);
    segments_shelf(set, row)[column < SEGMENT_COLUMNS ? column : column - SEGMENT_COLUMNS] |=
        segments_bit(row);
}
