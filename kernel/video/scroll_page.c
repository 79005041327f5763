/* Compares stale segments of the picture with the shadow, and lists what differs in a batch.
 * scroll_batch.h defines groups, pairs, `number` and `distance`. Most of a frame's time on a 486
 * can go here, which is why a few steps are in assembly. */
#include "kernel/video/scroll_page.h"

#include "engine/draw/blitter/words.h"
#include "kernel/video/scroll_batch.h"

#include <string.h>

/* Sets `difference` to the picture XOR the shadow at the group `number` + `group`, and says whether
 * that is not 0. Written in C, it takes GCC twice the instructions. */
#define DIFFERS(difference, distance, number, group)                                               \
    __extension__({                                                                                \
        bool differs;                                                                              \
        __asm__ volatile("mov %c4(%2,%3,4), %0; xor %c4(,%3,4), %0"                                \
                         : "=&r"(difference), "=@ccnz"(differs)                                    \
                         : "r"(distance), "r"(number), "i"((group)*GROUP_PIXELS));                 \
        differs;                                                                                   \
    })

/* Brings a group of the shadow up to date. */
ALWAYS_INLINE void apply(uintptr_t number, uintptr_t group, uint32_t difference)
{
    *(Word *)shadow_of(number + group) ^= difference;
}

/* The same, for a group that has not been compared. */
#define COPY_GROUP(distance, number, group)                                                        \
    __extension__({                                                                                \
        uint32_t pixels;                                                                           \
        __asm__ volatile("mov %c3(%1,%2,4), %0; mov %0, %c3(,%2,4)"                                \
                         : "=&r"(pixels)                                                           \
                         : "r"(distance), "r"(number), "i"((group)*GROUP_PIXELS)                   \
                         : "memory");                                                              \
    })

/* The list_ functions list what differs, and bring the shadow up to date. */
ALWAYS_INLINE void list_group(BatchEnds *next, uintptr_t distance, uintptr_t number,
                              uintptr_t group)
{
    uint32_t difference;
    if (RARELY(DIFFERS(difference, distance, number, group))) {
        apply(number, group, difference);
        *next->group++ = (Change){number + group, {difference}};
    }
}

ALWAYS_INLINE void list_pair(BatchEnds *next, uintptr_t distance, uintptr_t number, uintptr_t first)
{
    uint32_t left, right;
    if (USUALLY(!DIFFERS(left, distance, number, first))) {
        list_group(next, distance, number, first + 1);
        return;
    }
    apply(number, first, left);
    if (USUALLY(DIFFERS(right, distance, number, first + 1))) {
        apply(number, first + 1, right);
        *next->pair++ = (Change){number + first, {left | right}};
    } else {
        *next->group++ = (Change){number + first, {left}};
    }
}

/* `is_wholesale` is a constant, so this compiles to two loops. One lists groups and pairs, and the
 * other groups and whole segments: an i386 lacks the registers to keep all three lists at once. */
ALWAYS_INLINE void list_segment(BatchEnds *next, uintptr_t distance, uintptr_t number,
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
        *next->group++ = (Change){number, {first}};
    }
    list_group(next, distance, number, 1);
    list_group(next, distance, number, 2);
    list_group(next, distance, number, 3);
}

/* Lists each segment of a shelf's column that has a bit in `rows`. The top one is at `top`. */
ALWAYS_INLINE void list_column(BatchEnds *next, uintptr_t distance, uintptr_t top, uint32_t rows,
                               bool is_wholesale)
{
    do {
        const BitRun run = bits_take_run(&rows);
        /* `volatile` keeps this in memory, which leaves the registers to what is written. */
        const volatile uintptr_t end = top + (uintptr_t)run.end * ROW_GROUPS;
        uintptr_t number = top + (uintptr_t)run.first * ROW_GROUPS;
        do {
            list_segment(next, distance, number, is_wholesale);
            IN_REGISTER(number); /* or GCC spends another on the shadow's address */
        } while ((number += ROW_GROUPS) != end);
    } while (rows != 0);
}

/* Lists a shelf's stale segments within `rows`. Its top left segment is at `number`. */
ALWAYS_INLINE void list_columns(Batch *batch, const uint32_t *columns, uint32_t rows,
                                uintptr_t number, bool is_wholesale)
{
    __asm__ volatile("" : : : "memory"); /* GCC does not know that DIFFERS reads memory */
    const uintptr_t distance = batch->distance;
    BatchEnds next = batch->next;
    /* A column further on is 4 bytes more in `columns`, and also 4 groups more in `number`. */
    _Static_assert(sizeof *columns == SEGMENT_GROUPS, "one pointer counts both");
    const uintptr_t to_number = number - (uintptr_t)columns;
    for (const uint32_t *column = columns; column != columns + SEGMENT_COLUMNS; column++) {
        if ((*column & rows) == 0)
            continue;
        list_column(&next, distance, (uintptr_t)column + to_number, *column & rows, is_wholesale);
        if (next.group >= batch->groups + BATCH_GROUPS ||
            (is_wholesale ? next.segment >= batch->segments + BATCH_SEGMENTS
                          : next.pair >= batch->pairs + BATCH_PAIRS)) {
            batch->next = next;
            batch_write(batch);
            next = batch->next;
        }
    }
    batch->next = next;
}

NEVER_INLINE void list_exactly(Batch *batch, const uint32_t *columns, uint32_t rows,
                               uintptr_t number)
{
    list_columns(batch, columns, rows, number, false);
}

NEVER_INLINE void list_wholesale(Batch *batch, const uint32_t *columns, uint32_t rows,
                                 uintptr_t number)
{
    list_columns(batch, columns, rows, number, true);
}

/* Lists the segment at `position`, which is partly off the picture. That part stays as it is. */
static void list_cut_segment(Batch *batch, int position)
{
    const PageWrite *page = batch->page;
    const int first = int_max(position, page->origin);
    const int end = int_min(position + SEGMENT_PIXELS, page->origin + page->rows * VGA_WIDTH);
    uint8_t pixels[SEGMENT_PIXELS];
    words_copy(pixels, page->shadow + position, SEGMENT_PIXELS);
    memcpy(pixels + (first - position), page->picture + (first - page->origin),
           (size_t)(end - first));
    const uintptr_t distance = batch->distance;
    batch->distance = (uintptr_t)pixels - (uintptr_t)(page->shadow + position);
    list_exactly(batch, (const uint32_t[SEGMENT_COLUMNS]){1}, 1, number_at(page, position));
    batch->distance = distance;
}

/* The picture fills only the end of its first row of the grid, and the start of its last: see
 * segments.h. This takes the rest of that row out of `stale`. If the picture begins or ends within
 * a segment, that segment is listed here. */
static void trim_row(Batch *batch, Segments *stale, bool is_last)
{
    const int origin = batch->page->origin, row = is_last ? batch->page->rows : 0;
    const int column = origin % VGA_WIDTH / SEGMENT_PIXELS, cut = origin % SEGMENT_PIXELS;
    uint32_t *columns = segments_shelf(stale, stale->top + (unsigned)row);
    const uint32_t bit = segments_bit(stale->top + (unsigned)row);
    if (cut != 0 && (columns[column] & bit) != 0)
        list_cut_segment(batch, origin - cut + row * VGA_WIDTH);
    const int end = is_last ? SEGMENT_COLUMNS : column + (cut != 0);
    for (int i = is_last ? column : 0; i < end; i++)
        columns[i] &= ~bit;
}

void scroll_page_write(PageWrite *page, Segments *stale, int first, int count)
{
    Batch batch;
    batch.page = page;
    batch.distance = (uintptr_t)page->picture - (uintptr_t)(page->shadow + page->origin);
    batch_empty(&batch);
    const int top_left = page->origin - page->origin % VGA_WIDTH;
    for (int row = first, end = first + count, next; row < end; row = next) {
        const unsigned place = stale->top + (unsigned)row;
        const int shelf_top = row - (int)(place % SHELF_ROWS);
        next = int_min(shelf_top + SHELF_ROWS, end);
        batch.end = top_left + next * VGA_WIDTH;
        if (row == 0)
            trim_row(&batch, stale, false);
        if (next > page->rows)
            trim_row(&batch, stale, true);
        (page->groups_changed >= page->wholesale_from ? list_wholesale : list_exactly)(
            &batch, segments_shelf(stale, place), segments_bits(place, (unsigned)(next - row)),
            number_at(page, top_left + shelf_top * VGA_WIDTH));
    }
    batch_write(&batch);
}

void scroll_page_write_all(uint8_t *shadow, int pixels)
{
    Batch batch;
    batch.page = &(PageWrite){.shadow = shadow};
    batch_empty(&batch);
    for (int position = 0; position < pixels;) {
        for (int i = 0; i < BATCH_SEGMENTS; i++, position += SEGMENT_PIXELS)
            *batch.next.segment++ = number_at(batch.page, position);
        batch_write(&batch);
    }
}
