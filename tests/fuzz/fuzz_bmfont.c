/* BMFont's text and XML, beside the pages that the seeds name. */
#include "tests/fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const words[] = {"input", "input", "input@7,range=400-4ff"};
    exercise_file(data, size,
                  (ContentRequest){.files = (const char *const[]){words[size % 3], NULL},
                                   .for_game = size % 2});
    return 0;
}

/* See fuzz_picture.c. */
/* NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*): the sanitizer looks for this name */
const char *__lsan_default_suppressions(void)
{
    return "leak:libMagickCore";
}
