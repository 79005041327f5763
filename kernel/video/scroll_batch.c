/* Writes a batch to the card, with one loop for each of its three lists. In those, `out` plus a
 * group's number is the group's address in the selected bitplane. */
#include "kernel/video/scroll_batch.h"

#include "engine/draw/blitter/words.h"

#define OFTEN(condition) __builtin_expect_with_probability(condition, true, 0.6)

/* Writes the pixels of a group, a pair or a segment that lie in one bitplane, from the shadow. It
 * is in assembly, to load straight into byte registers. GCC would widen each byte as it loads
 * it, which takes a 486 three times as long, and would then run out of registers. */
/* NOLINTBEGIN(bugprone-macro-parentheses): assembly must be a bare string */
#define COPY_BYTES(instructions, out, number, bitplane)                                            \
    __extension__({                                                                                \
        uint32_t bytes;                                                                            \
        __asm__ volatile(instructions                                                              \
                         : "=&Q"(bytes)                                                            \
                         : "r"(bitplane), "r"(number), "r"(out)                                    \
                         : "cc", "memory");                                                        \
    })
/* NOLINTEND(bugprone-macro-parentheses) */

#define LOAD_FIRST_TWO "movb (%1,%2,4), %b0; movb 4(%1,%2,4), %h0;"
#define LOAD_LAST_TWO  "movb 8(%1,%2,4), %b0; movb 12(%1,%2,4), %h0; shll $16, %0;"
#define OF_GROUP       "movb (%1,%2,4), %b0; movb %b0, (%3,%2)"
#define OF_PAIR        LOAD_FIRST_TWO "movw %w0, (%3,%2)"
#define OF_SEGMENT     LOAD_LAST_TWO LOAD_FIRST_TWO "movl %0, (%3,%2)"

/* In assembly for the same reason. */
ALWAYS_INLINE bool differs_in(const Change *change, uintptr_t bitplane)
{
    bool differs;
    __asm__ volatile("cmpb $0, %1" : "=@ccnz"(differs) : "m"(change->in_bitplane[bitplane]));
    return differs;
}

/* `are_pairs` is a constant, so this compiles to two loops. */
ALWAYS_INLINE void write_changes(const Change *changes, const Change *end, uintptr_t out,
                                 uintptr_t bitplane, bool are_pairs)
{
    for (; changes < end; changes += BATCH_PADDING) {
        IN_REGISTER(changes);
        UNROLL(BATCH_PADDING)
        for (int i = 0; i < BATCH_PADDING; i++) {
            if (!OFTEN(differs_in(&changes[i], bitplane)))
                continue;
            if (are_pairs)
                COPY_BYTES(OF_PAIR, out, changes[i].number, bitplane);
            else
                COPY_BYTES(OF_GROUP, out, changes[i].number, bitplane);
        }
    }
}

NEVER_INLINE FAST_CALL void write_bitplane(const Batch *batch, uintptr_t out, uintptr_t bitplane)
{
    write_changes(batch->groups, batch->next.group, out, bitplane, false);
    write_changes(batch->pairs, batch->next.pair, out, bitplane, true);
    UNROLL(8)
    for (const uintptr_t *at = batch->segments, *end = batch->next.segment; at != end; at++)
        COPY_BYTES(OF_SEGMENT, out, *at, bitplane);
}

/* Follows two of the lists with entries that write nothing, since their unrolled loops overrun. */
static void pad(const BatchEnds *next)
{
    UNROLL(BATCH_PADDING)
    for (int i = 0; i < BATCH_PADDING - 1; i++)
        next->group[i].difference = next->pair[i].difference = 0;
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
        write_bitplane(batch, out, bitplane);
    }
    page->groups_changed += groups + 2 * pairs + segments * SEGMENT_GROUPS;
    batch_empty(batch);
}
