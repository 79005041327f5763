/* Writes a batch to the card, with one loop for each of its three lists. In those, `out` plus a
 * group's number is the group's address in the selected bitplane. */
#include "kernel/video/scroll_batch.h"

#include "engine/draw/blitter/words.h"

enum { GROUPS_AT_ONCE = BATCH_PADDING, PAIRS_AT_ONCE = BATCH_PADDING / 2 };

#define OFTEN(condition) __builtin_expect_with_probability(condition, true, 0.6)

/* The four pixels of a segment that lie in one bitplane, from the shadow. In assembly, because
 * loading straight into byte registers takes half the instructions that GCC would use. */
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

/* Keeps GCC from hoisting what follows above the branch that leads here, which would waste it
 * whenever the branch goes the other way. */
#define NOT_BEFORE_HERE() __asm__ volatile("" : : : "memory")

/* Writes one bitplane's pixel of the group `number` + `later`. */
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

NEVER_INLINE FAST_CALL void write_groups(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    for (const ChangedGroup *group = batch->groups, *end = batch->next.group; group < end;
         group += GROUPS_AT_ONCE) {
        IN_REGISTER(group);
        UNROLL(GROUPS_AT_ONCE)
        for (int i = 0; i < GROUPS_AT_ONCE; i++)
            if (OFTEN(group[i].difference.bytes[bitplane] != 0))
                write_byte(out, group[i].number, 0, bitplane);
    }
}

NEVER_INLINE FAST_CALL void write_pairs(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    for (const ChangedPair *pair = batch->pairs, *end = batch->next.pair; pair < end;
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

NEVER_INLINE FAST_CALL void write_segments(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    UNROLL(8)
    for (const uintptr_t *at = batch->segments, *end = batch->next.segment; at != end; at++)
        *(Word *)(out + *at) = gather(*at, bitplane);
}

/* Follows two of the lists with entries that write nothing, since their unrolled loops overrun. */
static void pad(const BatchEnds *next)
{
    UNROLL(GROUPS_AT_ONCE)
    for (int i = 0; i < GROUPS_AT_ONCE - 1; i++)
        next->group[i].difference.all = 0;
    UNROLL(PAIRS_AT_ONCE)
    for (int i = 0; i < PAIRS_AT_ONCE - 1; i++)
        next->pair[i].left.all = next->pair[i].right.all = 0;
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
            int_clamp((batch->end - page->shown_origin) / VGA_WIDTH + 1, 0, VGA_HEIGHT));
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
