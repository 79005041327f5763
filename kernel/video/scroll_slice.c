/* In the three loops, `out` is the bitplane's address less the first group's number. */
#include "kernel/video/scroll_slice.h"

#include "engine/draw/blitter/words.h"

enum { GROUPS_AT_ONCE = SLICE_PADDING, PAIRS_AT_ONCE = SLICE_PADDING / 2 };

#define OFTEN(condition) __builtin_expect_with_probability(condition, true, 0.6)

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

/* The empty statement keeps GCC from working out, before a branch, what both sides of it need. That
 * takes more instructions than it saves. */
#define NOT_BEFORE_HERE() __asm__ volatile("" : : : "memory")

/* Of the group that is `later` on from `number`. */
ALWAYS_INLINE void write_byte(uintptr_t out, uintptr_t number, uintptr_t later, uintptr_t bitplane)
{
    *(uint8_t *)(out + number + later) = shadow_of(number + later)[bitplane];
}

ALWAYS_INLINE void write_two_bytes(uintptr_t out, uintptr_t number, uintptr_t bitplane)
{
    uint16_t bytes;
    __asm__ volatile("movb (%1,%2,4), %b0; movb 4(%1,%2,4), %h0"
                     : "=&Q"(bytes)
                     : "r"(bitplane), "r"(number));
    *(uint16_t *)(out + number) = bytes;
}

NEVER_INLINE FAST_CALL void write_groups(const Slice *slice, uintptr_t out, uintptr_t bitplane)
{
    for (const ChangedGroup *group = slice->groups, *end = slice->next.group; group < end;
         group += GROUPS_AT_ONCE) {
        IN_REGISTER(group);
        UNROLL(GROUPS_AT_ONCE)
        for (int i = 0; i < GROUPS_AT_ONCE; i++)
            if (OFTEN(group[i].difference.bytes[bitplane] != 0))
                write_byte(out, group[i].number, 0, bitplane);
    }
}

NEVER_INLINE FAST_CALL void write_pairs(const Slice *slice, uintptr_t out, uintptr_t bitplane)
{
    for (const ChangedPair *pair = slice->pairs, *end = slice->next.pair; pair < end;
         pair += PAIRS_AT_ONCE) {
        IN_REGISTER(pair);
        UNROLL(PAIRS_AT_ONCE)
        for (int i = 0; i < PAIRS_AT_ONCE; i++) {
            if (pair[i].left.bytes[bitplane] == 0) {
                NOT_BEFORE_HERE();
                if (OFTEN(pair[i].right.bytes[bitplane] != 0))
                    write_byte(out, pair[i].number, 1, bitplane);
            } else if (OFTEN(pair[i].right.bytes[bitplane] != 0)) {
                NOT_BEFORE_HERE();
                write_two_bytes(out, pair[i].number, bitplane);
            } else {
                write_byte(out, pair[i].number, 0, bitplane);
            }
        }
    }
}

NEVER_INLINE FAST_CALL void write_segments(const Slice *slice, uintptr_t out, uintptr_t bitplane)
{
    UNROLL(8)
    for (const uintptr_t *at = slice->segments, *end = slice->next.segment; at != end; at++)
        *(Word *)(out + *at) = gather(*at, bitplane);
}

/* With entries that do not differ, so that the loops may run past the ends. */
static void pad(const SliceEnds *next)
{
    UNROLL(GROUPS_AT_ONCE)
    for (int i = 0; i < GROUPS_AT_ONCE - 1; i++)
        next->group[i].difference.all = 0;
    UNROLL(PAIRS_AT_ONCE)
    for (int i = 0; i < PAIRS_AT_ONCE - 1; i++)
        next->pair[i].left.all = next->pair[i].right.all = 0;
}

void slice_write(Slice *slice)
{
    PageWrite *page = slice->page;
    const int groups = (int)(slice->next.group - slice->groups);
    const int pairs = (int)(slice->next.pair - slice->pairs);
    const int segments = (int)(slice->next.segment - slice->segments);
    if (groups + pairs + segments == 0)
        return;
    scroll_await_beam(page, slice->end);
    pad(&slice->next);
    for (uintptr_t bitplane = 0; bitplane < VGA_BITPLANES; bitplane++) {
        const uintptr_t out = (uintptr_t)vga_select_bitplane((int)bitplane) - number_at(page, 0);
        write_groups(slice, out, bitplane);
        if (pairs > 0)
            write_pairs(slice, out, bitplane);
        if (segments > 0)
            write_segments(slice, out, bitplane);
    }
    page->groups_changed += groups + 2 * pairs + segments * SEGMENT_GROUPS;
    slice_empty(slice);
}
