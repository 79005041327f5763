/* A stable sort in place: insertion for short runs, which are then merged by swapping blocks. */
#include "engine/base/compiler.h"
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { SHORT_RUN = 8 };

typedef struct {
    uint8_t *items;
    size_t size;
    int (*compare)(const void *, const void *);
} Sort;

static bool is_after(const Sort *sort, size_t a, size_t b)
{
    return sort->compare(sort->items + a * sort->size, sort->items + b * sort->size) > 0;
}

/* Swaps the `count` items before `middle` with the `count` from there on. */
static void swap_around(const Sort *sort, size_t middle, size_t count)
{
    const size_t bytes = count * sort->size;
    uint8_t *const right = sort->items + middle * sort->size;
    uint8_t *left = right - bytes;
    for (; (size_t)(right - left) >= sizeof(Word); left += sizeof(Word)) {
        const uint32_t word = *(Word *)left;
        *(Word *)left = *(Word *)(left + bytes);
        *(Word *)(left + bytes) = word;
    }
    for (; left < right; left++) {
        const uint8_t byte = *left;
        *left = left[bytes];
        left[bytes] = byte;
    }
}

/* How many items at the end of the first run, and as many at the start of the second, belong on the
 * other side of `middle`. */
static size_t count_misplaced(const Sort *sort, size_t first, size_t middle, size_t end)
{
    size_t most = middle - first < end - middle ? middle - first : end - middle;
    if (most == 0 || !is_after(sort, middle - 1, middle))
        return 0;
    size_t fewest = 1;
    while (fewest < most) {
        const size_t count = most - (most - fewest) / 2;
        if (is_after(sort, middle - count, middle + count - 1))
            fewest = count;
        else
            most = count - 1;
    }
    return fewest;
}

/* Swapping the misplaced items leaves two runs on each side of `middle`. Only the shorter side is
 * merged by recursion, which keeps the stack shallow. */
static void merge(const Sort *sort, size_t first, size_t middle, size_t end)
{
    for (size_t count; (count = count_misplaced(sort, first, middle, end)) > 0;) {
        swap_around(sort, middle, count);
        if (middle - first <= end - middle) {
            merge(sort, first, middle - count, middle);
            first = middle;
            middle += count;
        } else {
            merge(sort, middle, middle + count, end);
            end = middle;
            middle -= count;
        }
    }
}

static void sort_range(const Sort *sort, size_t first, size_t end)
{
    if (end - first > SHORT_RUN) {
        const size_t middle = first + (end - first) / 2;
        sort_range(sort, first, middle);
        sort_range(sort, middle, end);
        merge(sort, first, middle, end);
        return;
    }
    for (size_t next = first + 1; next < end; next++)
        for (size_t at = next; at > first && is_after(sort, at - 1, at); at--)
            swap_around(sort, at, 1);
}

/* Weak, so that a game which has its own still links. */
__attribute__((weak)) void qsort(void *items, size_t count, size_t size,
                                 int (*compare)(const void *, const void *))
{
    sort_range(&(Sort){items, size, compare}, 0, count);
}
