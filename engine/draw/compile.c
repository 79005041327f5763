#include "engine/draw/compile.h"
#include "engine/draw/blitter/words.h"

enum { SIDE_MAX = 64, SPENT_MAX = 256 * 1024 };
_Static_assert(SIDE_MAX <= INT8_MAX && SIDE_MAX * COMPILED_PITCH <= UINT16_MAX,
               "a Single must hold any place");

/* Sizes are rounded up to the allocator's alignment, so that their sum is the memory taken. */
enum { ALIGNMENT = 16 };

/* Opaque pixels side by side. */
typedef struct {
    int left, right, y;
} Run;

/* Moves `run` on to the next one, if there is one. Start with (Run){0}. */
ALWAYS_INLINE bool next_run(const Surface *image, Run *run)
{
    for (int x = run->right; run->y < image->height; run->y++, x = 0) {
        const uint8_t *row = pixel_address(image, 0, run->y);
        while (x < image->width && row[x] == 0)
            x++;
        run->left = x;
        while (x < image->width && row[x] != 0)
            x++;
        run->right = x;
        if (run->right > run->left)
            return true;
    }
    return false;
}

CompiledSize compiled_measure(const Surface *image, size_t spent)
{
    CompiledSize size = {0};
    if (image->width > SIDE_MAX || image->height > SIDE_MAX || spent >= SPENT_MAX)
        return size;
    for (Run run = {0}; next_run(image, &run);) {
        const uint32_t length = (uint32_t)(run.right - run.left);
        if (length < WORD_SIZE)
            size.single_count += length;
        else
            size.four_count += (length + WORD_SIZE - 1) / WORD_SIZE;
    }
    const size_t bytes = sizeof(CompiledSprite) +
                         size.four_count * (sizeof(Four) + sizeof(int8_t)) +
                         size.single_count * sizeof(Single);
    size.bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return size;
}

/* If a run is not a whole number of words, its last word overlaps the one before. */
static void compile_run(CompiledSprite *compiled, const Surface *image, Run run)
{
    const uint8_t *row = pixel_address(image, 0, run.y);
    const int row_offset = run.y * COMPILED_PITCH;
    if (run.right - run.left < WORD_SIZE) {
        for (int x = run.left; x < run.right; x++)
            compiled->singles[compiled->single_count++] =
                (Single){(uint16_t)(row_offset + x), row[x], (int8_t)(image->width - 1 - 2 * x)};
        return;
    }
    for (int next = run.left; next < run.right; next += WORD_SIZE, compiled->four_count++) {
        const int x = int_min(next, run.right - WORD_SIZE);
        compiled->fours[compiled->four_count] =
            (Four){(uint32_t)(row_offset + x), word_read(row + x)};
        compiled->four_moves[compiled->four_count] = (int8_t)(image->width - WORD_SIZE - 2 * x);
    }
}

const CompiledSprite *compiled_make(const Surface *image, CompiledSize size, void *memory)
{
    CompiledSprite *compiled = memory;
    compiled->singles = (Single *)(compiled->fours + size.four_count);
    compiled->four_moves = (int8_t *)(compiled->singles + size.single_count);
    for (Run run = {0}; next_run(image, &run);)
        compile_run(compiled, image, run);
    return compiled;
}
