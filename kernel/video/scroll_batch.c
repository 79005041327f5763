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

/* These three are in assembly too. GCC would widen each byte as it loads it, which takes a 486
 * three times as long, and would then run out of registers. */
ALWAYS_INLINE bool differs_in(const Difference *difference, uintptr_t bitplane)
{
    bool differs;
    __asm__ volatile("cmpb $0, %1" : "=@ccnz"(differs) : "m"(difference->bytes[bitplane]));
    return differs;
}

ALWAYS_INLINE void write_byte(uintptr_t out, uintptr_t number, uintptr_t bitplane)
{
    uint8_t byte;
    __asm__ volatile("movb (%1,%2,4), %0; movb %0, (%3,%2)"
                     : "=&q"(byte)
                     : "r"(bitplane), "r"(number), "r"(out)
                     : "memory");
}

ALWAYS_INLINE void write_word(uintptr_t out, uintptr_t number, uintptr_t bitplane)
{
    uint16_t word;
    __asm__ volatile("movb (%1,%2,4), %b0; movb 4(%1,%2,4), %h0; movw %0, (%3,%2)"
                     : "=&Q"(word)
                     : "r"(bitplane), "r"(number), "r"(out)
                     : "memory");
}

NEVER_INLINE FAST_CALL void write_groups(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    const ChangedGroup *const end = batch->next.group;
    for (const ChangedGroup *groups = batch->groups; groups < end; groups += BATCH_PADDING) {
        IN_REGISTER(groups);
        UNROLL(BATCH_PADDING)
        for (int i = 0; i < BATCH_PADDING; i++)
            if (OFTEN(differs_in(&groups[i].difference, bitplane)))
                write_byte(out, groups[i].number, bitplane);
    }
}

ALWAYS_INLINE void write_pair(const ChangedPair *pair, uintptr_t out, uintptr_t bitplane)
{
    if (USUALLY(differs_in(&pair->left, bitplane))) {
        if (USUALLY(differs_in(&pair->right, bitplane)))
            write_word(out, pair->number, bitplane);
        else
            write_byte(out, pair->number, bitplane);
    } else if (differs_in(&pair->right, bitplane)) {
        write_byte(out, pair->number + 1, bitplane);
    }
}

NEVER_INLINE FAST_CALL void write_pairs(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    const ChangedPair *const end = batch->next.pair;
    for (const ChangedPair *pairs = batch->pairs; pairs < end; pairs += BATCH_PADDING) {
        IN_REGISTER(pairs);
        UNROLL(BATCH_PADDING)
        for (int i = 0; i < BATCH_PADDING; i++)
            write_pair(pairs + i, out, bitplane);
    }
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
        next->group[i].difference.all = next->pair[i].left.all = next->pair[i].right.all = 0;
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
