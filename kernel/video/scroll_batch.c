/* Writes a batch to the card, with one loop for each of its three lists. In those, `out` plus a
 * group's number is the group's address in the selected bitplane. */
#include "kernel/video/scroll_batch.h"

#include "engine/draw/blitter/words.h"

#define OFTEN(condition) __builtin_expect_with_probability(condition, true, 0.6)

/* The four pixels of a segment that lie in one bitplane, from the shadow. In assembly, because
 * loading straight into byte registers takes half the instructions that GCC would use. */
ALWAYS_INLINE uint32_t gather_segment(uintptr_t number, uintptr_t bitplane)
{
    uint32_t bytes;
    __asm__ volatile("movb 8(%1,%2,4), %b0; movb 12(%1,%2,4), %h0; shll $16, %0;"
                     "movb (%1,%2,4), %b0; movb 4(%1,%2,4), %h0"
                     : "=&Q"(bytes)
                     : "r"(bitplane), "r"(number)
                     : "cc");
    return bytes;
}

/* A pair's two pixels in one bitplane, likewise. */
ALWAYS_INLINE uint16_t gather_pair(uintptr_t number, uintptr_t bitplane)
{
    uint16_t bytes;
    __asm__ volatile("movb (%1,%2,4), %b0; movb 4(%1,%2,4), %h0"
                     : "=&Q"(bytes)
                     : "r"(bitplane), "r"(number));
    return bytes;
}

/* A group's one pixel. GCC would widen it as it loads it, which takes a 486 three times as long. */
ALWAYS_INLINE uint8_t gather_group(uintptr_t number, uintptr_t bitplane)
{
    uint8_t byte;
    __asm__ volatile("movb (%1,%2,4), %0" : "=q"(byte) : "r"(bitplane), "r"(number));
    return byte;
}

/* `are_pairs` is a constant at each call. */
ALWAYS_INLINE void write_changes(const Change *change, const Change *end, uintptr_t out,
                                 uintptr_t bitplane, bool are_pairs)
{
    for (; change < end; change += BATCH_PADDING) {
        IN_REGISTER(change);
        UNROLL(BATCH_PADDING)
        for (int i = 0; i < BATCH_PADDING; i++) {
            if (OFTEN(change[i].difference.bytes[bitplane] != 0)) {
                const uintptr_t number = change[i].number;
                if (are_pairs)
                    *(uint16_t *)(out + number) = gather_pair(number, bitplane);
                else
                    *(uint8_t *)(out + number) = gather_group(number, bitplane);
            }
        }
    }
}

NEVER_INLINE FAST_CALL void write_groups(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    write_changes(batch->groups, batch->next.group, out, bitplane, false);
}

NEVER_INLINE FAST_CALL void write_pairs(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    write_changes(batch->pairs, batch->next.pair, out, bitplane, true);
}

NEVER_INLINE FAST_CALL void write_segments(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    UNROLL(8)
    for (const uintptr_t *at = batch->segments, *end = batch->next.segment; at != end; at++)
        *(Word *)(out + *at) = gather_segment(*at, bitplane);
}

/* Follows two of the lists with entries that write nothing, since their unrolled loops overrun. */
static void pad(const BatchEnds *next)
{
    UNROLL(BATCH_PADDING)
    for (int i = 0; i < BATCH_PADDING - 1; i++)
        next->group[i].difference.all = next->pair[i].difference.all = 0;
}

void batch_write(Batch *batch)
{
    PageWrite *page = batch->page;
    const int groups = (int)(batch->next.group - batch->groups);
    const int pairs = (int)(batch->next.pair - batch->pairs);
    const int segments = (int)(batch->next.segment - batch->segments);
    if (groups + pairs + segments == 0)
        return;
    if (page->await_beam)
        page->await_beam(
            int_clamp((batch->end - page->shown_origin) / VGA_WIDTH + 1, 0, page->rows));
    pad(&batch->next);
    for (uintptr_t bitplane = 0; bitplane < VGA_BITPLANES; bitplane++) {
        const uintptr_t out = (uintptr_t)vga_select_bitplane((int)bitplane) - number_at(page, 0);
        write_groups(batch, out, bitplane);
        if (pairs > 0)
            write_pairs(batch, out, bitplane);
        if (segments > 0)
            write_segments(batch, out, bitplane);
    }
    page->groups_changed += groups + 2 * pairs + segments * SEGMENT_GROUPS;
    batch_empty(batch);
}
