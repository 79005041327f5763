#include "kernel/video/segments.h"

/* Adds columns `left` to `right` of `height` rows, one shelf at a time. */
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

void segments_add(Rect area, void *segments)
{
    Segments *set = segments;
    const unsigned left = (set->indent + (unsigned)area.x) / SEGMENT_PIXELS;
    const unsigned right = (set->indent + (unsigned)(area.x + area.width - 1)) / SEGMENT_PIXELS;
    const unsigned row = set->top + (unsigned)area.y;
    if (left < SEGMENT_COLUMNS)
        add_block(set, left, right < SEGMENT_COLUMNS ? right : SEGMENT_COLUMNS - 1, row,
                  (unsigned)area.height);
    if (right >= SEGMENT_COLUMNS) /* the indent has pushed this part into the next row */
        add_block(set, left > SEGMENT_COLUMNS ? left - SEGMENT_COLUMNS : 0, right - SEGMENT_COLUMNS,
                  row + 1, (unsigned)area.height);
}
