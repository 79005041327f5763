/* Aseprite's own files. The input's length picks the options, and some serve as their own
 * --palette. */
#include "tests/fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const files[] = {"input", NULL};
    if (size < 6 || data[4] != 0xE0 || data[5] != 0xA5) /* other targets have the other formats */
        return -1;
    exercise_file(data, size,
                  (ContentRequest){.files = files,
                                   .for_game = size % 2,
                                   .palette_file = size % 3 == 0 ? "input" : NULL});
    return 0;
}
