#include "kernel/video/scroll_slice.h"

#include "engine/draw/blitter/words.h"

#include <string.h>

/* A group is four pixels side by side, and so one address in every bitplane. Its number here is its
 * address in the shadow divided by four, which spares the loops a register. */
enum {
    GROUP_PIXELS = VGA_BITPLANES,
    SEGMENT_GROUPS = SEGMENT_PIXELS / GROUP_PIXELS,
    ROW_GROUPS = VGA_WIDTH / GROUP_PIXELS,
};

/* Changes are listed until there are about this many groups, and then written a bitplane at a time:
 * few enough to be still in a 486's cache, and enough to pay for choosing the bitplanes. */
enum { SLICE_GROUPS = 320, SLICE_SEGMENTS = 128, COLUMN_MAX = SHELF_ROWS + 2 };
enum { GROUPS_AT_ONCE = 16 };

/* A group that differs, and in which of its bytes. */
typedef struct {
    uintptr_t number;
    union {
        uint32_t all;
        uint8_t bytes[VGA_BITPLANES];
    } difference;
} ChangedGroup;

/* Of a slice's two lists: single groups, and segments that are written whole. */
typedef struct {
    ChangedGroup *group;
    uintptr_t *segment;
} Ends;

typedef struct {
    PageWrite *page;
    uintptr_t distance; /* from the shadow to the picture */
    int end;            /* of the shelf in hand, as a position in video memory */
    Ends next;
    ChangedGroup groups[SLICE_GROUPS + COLUMN_MAX * SEGMENT_GROUPS + GROUPS_AT_ONCE];
    uintptr_t segments[SLICE_SEGMENTS + COLUMN_MAX]; /* their first groups */
} Slice;

static int groups_in(const Slice *slice)
{
    return (int)(slice->next.group - slice->groups) +
           (int)(slice->next.segment - slice->segments) * SEGMENT_GROUPS;
}

ALWAYS_INLINE uint8_t *shadow_of(uintptr_t number)
{
    return (uint8_t *)(number * GROUP_PIXELS);
}

static uintptr_t number_at(const PageWrite *page, int position)
{
    return ((uintptr_t)page->shadow + (uintptr_t)position) / GROUP_PIXELS;
}

/* One bitplane's pixels of a segment. Byte registers take half the instructions that GCC finds. */
ALWAYS_INLINE uint32_t gather(uintptr_t number, uintptr_t bitplane)
{
    uint32_t bytes;
    __asm__ volatile("movb 8(%1,%2,4), %b0; movb 12(%1,%2,4), %h0; shll $16, %0;"
                     "movb (%1,%2,4), %b0; movb 4(%1,%2,4), %h0"
                     : "=&Q"(bytes)
                     : "r"(bitplane), "r"(number)
                     : "cc");
    return bytes;
}

/* These two write from the shadow, which has the new pixels by now. `out` is the bitplane's
 * address, less the first group's number. The list of groups is padded with ones that do not
 * differ. */
NEVER_INLINE FAST_CALL void write_groups(const Slice *slice, uintptr_t out, uintptr_t bitplane)
{
    for (const ChangedGroup *change = slice->groups, *end = slice->next.group; change < end;
         change += GROUPS_AT_ONCE) {
        IN_REGISTER(change);
        UNROLL(GROUPS_AT_ONCE)
        for (int i = 0; i < GROUPS_AT_ONCE; i++) {
            if (__builtin_expect_with_probability(change[i].difference.bytes[bitplane] != 0, true,
                                                  0.6))
                *(uint8_t *)(out + change[i].number) = shadow_of(change[i].number)[bitplane];
        }
    }
}

NEVER_INLINE FAST_CALL void write_segments(const Slice *slice, uintptr_t out, uintptr_t bitplane)
{
    UNROLL(8)
    for (const uintptr_t *at = slice->segments, *end = slice->next.segment; at != end; at++)
        *(Word *)(out + *at) = gather(*at, bitplane);
}

NEVER_INLINE void write_slice(Slice *slice)
{
    PageWrite *page = slice->page;
    scroll_await_beam(page, slice->end);
    UNROLL(GROUPS_AT_ONCE)
    for (int i = 0; i < GROUPS_AT_ONCE - 1; i++)
        slice->next.group[i].difference.all = 0;
    for (uintptr_t bitplane = 0; bitplane < VGA_BITPLANES; bitplane++) {
        const uintptr_t out = (uintptr_t)vga_select_bitplane((int)bitplane) - number_at(page, 0);
        write_groups(slice, out, bitplane);
        if (slice->next.segment != slice->segments)
            write_segments(slice, out, bitplane);
    }
    page->groups_changed += groups_in(slice);
    slice->next = (Ends){slice->groups, slice->segments};
}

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

/* Lists what differs in one segment, and brings the shadow up to date. `is_wholesale` is a
 * constant, so that each gets a loop of its own. */
ALWAYS_INLINE void list_segment(Ends *next, uintptr_t distance, uintptr_t number, bool is_wholesale)
{
    uint32_t difference, last;
    if (__builtin_expect(DIFFERS(difference, distance, number, 0), is_wholesale)) {
        apply(number, 0, difference);
        if (is_wholesale && __builtin_expect(DIFFERS(last, distance, number, 3), true)) {
            apply(number, 3, last);
            COPY_GROUP(distance, number, 1);
            COPY_GROUP(distance, number, 2);
            *next->segment++ = number;
            return;
        }
        *next->group++ = (ChangedGroup){number, {difference}};
    }
    UNROLL(3)
    for (uintptr_t group = 1; group < SEGMENT_GROUPS; group++) {
        if (__builtin_expect(DIFFERS(difference, distance, number, group), false)) {
            apply(number, group, difference);
            *next->group++ = (ChangedGroup){number + group, {difference}};
        }
    }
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
ALWAYS_INLINE void list_column(Ends *next, uintptr_t distance, uintptr_t number, uint32_t rows,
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
    Ends next = slice->next;
    _Static_assert(sizeof *columns == SEGMENT_GROUPS, "one pointer counts both");
    const uintptr_t to_number = number - (uintptr_t)columns;
    for (const uint32_t *column = columns; column != columns + SEGMENT_COLUMNS; column++) {
        if ((*column & rows) == 0)
            continue;
        list_column(&next, distance, (uintptr_t)column + to_number, *column & rows, is_wholesale);
        if (next.group >= slice->groups + SLICE_GROUPS ||
            (is_wholesale && next.segment >= slice->segments + SLICE_SEGMENTS)) {
            slice->next = next;
            write_slice(slice);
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

void scroll_slice_write(PageWrite *page, Segments *stale, int first, int count)
{
    Slice slice;
    slice.page = page;
    slice.distance = (uintptr_t)page->picture - (uintptr_t)(page->shadow + page->origin);
    slice.next.group = slice.groups;
    slice.next.segment = slice.segments;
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
    if (groups_in(&slice) > 0)
        write_slice(&slice);
}
