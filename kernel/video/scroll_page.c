/* Compares stale segments with the shadow, and lists what differs in slices. */
#include "kernel/video/scroll_page.h"

#include "engine/draw/blitter/words.h"
#include "kernel/video/scroll_slice.h"

#include <string.h>

/* Whether a group of the picture, which lies `distance` bytes on from the shadow, differs from it.
 * Left to itself, GCC takes twice the instructions. */
#define DIFFERS(difference, distance, number, group)                                               \
    __extension__({                                                                                \
        bool differs;                                                                              \
        __asm__ volatile("mov %c4(%2,%3,4), %0; xor %c4(,%3,4), %0"                                \
                         : "=&r"(difference), "=@ccnz"(differs)                                    \
                         : "r"(distance), "r"(number), "i"((group)*GROUP_PIXELS));                 \
        differs;                                                                                   \
    })

ALWAYS_INLINE void apply(uintptr_t number, uintptr_t group, uint32_t difference)
{
    *(Word *)shadow_of(number + group) ^= difference;
}

#define COPY_GROUP(distance, number, group)                                                        \
    __extension__({                                                                                \
        uint32_t pixels;                                                                           \
        __asm__ volatile("mov %c3(%1,%2,4), %0; mov %0, %c3(,%2,4)"                                \
                         : "=&r"(pixels)                                                           \
                         : "r"(distance), "r"(number), "i"((group)*GROUP_PIXELS)                   \
                         : "memory");                                                              \
    })

/* These list what differs, and bring the shadow up to date. */
ALWAYS_INLINE void list_group(SliceEnds *next, uintptr_t distance, uintptr_t number,
                              uintptr_t group)
{
    uint32_t difference;
    if (RARELY(DIFFERS(difference, distance, number, group))) {
        apply(number, group, difference);
        *next->group++ = (ChangedGroup){number + group, {difference}};
    }
}

ALWAYS_INLINE void list_pair(SliceEnds *next, uintptr_t distance, uintptr_t number, uintptr_t first)
{
    uint32_t left, right;
    if (USUALLY(!DIFFERS(left, distance, number, first))) {
        list_group(next, distance, number, first + 1);
        return;
    }
    apply(number, first, left);
    if (DIFFERS(right, distance, number, first + 1)) {
        apply(number, first + 1, right);
        *next->pair++ = (ChangedPair){number + first, {left}, {right}};
    } else {
        *next->group++ = (ChangedGroup){number + first, {left}};
    }
}

/* `is_wholesale` is a constant, so that each gets a loop of its own. Neither has the registers for
 * all three lists. */
ALWAYS_INLINE void list_segment(SliceEnds *next, uintptr_t distance, uintptr_t number,
                                bool is_wholesale)
{
    if (!is_wholesale) {
        list_pair(next, distance, number, 0);
        list_pair(next, distance, number, 2);
        return;
    }
    uint32_t first, last;
    if (USUALLY(DIFFERS(first, distance, number, 0))) {
        apply(number, 0, first);
        if (USUALLY(DIFFERS(last, distance, number, 3))) {
            apply(number, 3, last);
            COPY_GROUP(distance, number, 1);
            COPY_GROUP(distance, number, 2);
            *next->segment++ = number;
            return;
        }
        *next->group++ = (ChangedGroup){number, {first}};
    }
    list_group(next, distance, number, 1);
    list_group(next, distance, number, 2);
    list_group(next, distance, number, 3);
}

/* Moves down a row, and takes that row's bit out of `rows`, which are kept in memory: the loop has
 * no register to spare. */
ALWAYS_INLINE bool next_row_is_stale(uintptr_t *number, uint32_t *rows)
{
    bool is_stale;
    __asm__("add %3, %0; shrl %1"
            : "+r"(*number), "+m"(*rows), "=@ccc"(is_stale)
            : "i"(ROW_GROUPS));
    return is_stale;
}

/* list_segment() for the `rows` of a shelf's column, whose first segment is at `number`. */
ALWAYS_INLINE void list_column(SliceEnds *next, uintptr_t distance, uintptr_t number, uint32_t rows,
                               bool is_wholesale)
{
    for (; rows != 0; number += ROW_GROUPS) {
        const unsigned skipped = (unsigned)bits_lowest(rows);
        rows = rows >> skipped >> 1;
        number += skipped * ROW_GROUPS;
        do
            list_segment(next, distance, number, is_wholesale);
        while (next_row_is_stale(&number, &rows));
    }
}

/* The same for a whole shelf, whose first segment is at `number`. */
ALWAYS_INLINE void list_columns(Slice *slice, const uint32_t *columns, uint32_t rows,
                                uintptr_t number, bool is_wholesale)
{
    __asm__ volatile("" : : : "memory"); /* DIFFERS reads what GCC cannot see it read */
    const uintptr_t distance = slice->distance;
    SliceEnds next = slice->next;
    _Static_assert(sizeof *columns == SEGMENT_GROUPS, "one pointer counts both");
    const uintptr_t to_number = number - (uintptr_t)columns;
    for (const uint32_t *column = columns; column != columns + SEGMENT_COLUMNS; column++) {
        if ((*column & rows) == 0)
            continue;
        list_column(&next, distance, (uintptr_t)column + to_number, *column & rows, is_wholesale);
        if (next.group >= slice->groups + SLICE_GROUPS ||
            (is_wholesale ? next.segment >= slice->segments + SLICE_SEGMENTS
                          : next.pair >= slice->pairs + SLICE_PAIRS)) {
            slice->next = next;
            slice_write(slice);
            next = slice->next;
        }
    }
    slice->next = next;
}

NEVER_INLINE void list_exactly(Slice *slice, const uint32_t *columns, uint32_t rows,
                               uintptr_t number)
{
    list_columns(slice, columns, rows, number, false);
}

NEVER_INLINE void list_wholesale(Slice *slice, const uint32_t *columns, uint32_t rows,
                                 uintptr_t number)
{
    list_columns(slice, columns, rows, number, true);
}

/* The segment at `position` is partly off the picture, and that part stays as it is. */
static void list_cut_segment(Slice *slice, int position)
{
    const PageWrite *page = slice->page;
    const int first = int_max(position, page->origin);
    const int end = int_min(position + SEGMENT_PIXELS, page->origin + VGA_PIXELS);
    uint8_t pixels[SEGMENT_PIXELS];
    words_copy(pixels, page->shadow + position, SEGMENT_PIXELS);
    memcpy(pixels + (first - position), page->picture + (first - page->origin),
           (size_t)(end - first));
    const uintptr_t distance = slice->distance;
    slice->distance = (uintptr_t)pixels - (uintptr_t)(page->shadow + position);
    list_exactly(slice, (const uint32_t[SEGMENT_COLUMNS]){1}, 1, number_at(page, position));
    slice->distance = distance;
}

/* The picture begins and ends in the same column, perhaps within a segment. This lists that segment
 * of its first or its last row, and takes out of `stale` all that is not wholly on the picture. */
static void trim_row(Slice *slice, Segments *stale, bool is_last)
{
    const int origin = slice->page->origin, row = is_last ? VGA_HEIGHT : 0;
    const int column = origin % VGA_WIDTH / SEGMENT_PIXELS, cut = origin % SEGMENT_PIXELS;
    uint32_t *columns = segments_shelf(stale, stale->top + (unsigned)row);
    const uint32_t bit = segments_bit(stale->top + (unsigned)row);
    if (cut != 0 && (columns[column] & bit) != 0)
        list_cut_segment(slice, origin - cut + row * VGA_WIDTH);
    const int end = is_last ? SEGMENT_COLUMNS : column + (cut != 0);
    for (int i = is_last ? column : 0; i < end; i++)
        columns[i] &= ~bit;
}

void scroll_page_write(PageWrite *page, Segments *stale, int first, int count)
{
    Slice slice;
    slice.page = page;
    slice.distance = (uintptr_t)page->picture - (uintptr_t)(page->shadow + page->origin);
    slice_empty(&slice);
    const int top_left = page->origin - page->origin % VGA_WIDTH;
    for (int row = first, end = first + count, next; row < end; row = next) {
        const unsigned place = stale->top + (unsigned)row;
        const int shelf_top = row - (int)(place % SHELF_ROWS);
        next = int_min(shelf_top + SHELF_ROWS, end);
        slice.end = top_left + next * VGA_WIDTH;
        if (row == 0)
            trim_row(&slice, stale, false);
        if (next > VGA_HEIGHT)
            trim_row(&slice, stale, true);
        (page->groups_changed >= page->wholesale_from ? list_wholesale : list_exactly)(
            &slice, segments_shelf(stale, place), segments_bits(place, (unsigned)(next - row)),
            number_at(page, top_left + shelf_top * VGA_WIDTH));
    }
    slice_write(&slice);
}
