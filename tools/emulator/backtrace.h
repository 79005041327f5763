/* From the addresses of a panic to functions, files and lines. */
#pragma once

#include "tools/image/kernel_file.h"

#include <stdbool.h>

typedef struct {
    uint32_t address;
    const char *function, *place;
    bool is_games;
    bool is_inlined; /* in the next one, which has the same address */
} Call;

/* One Call or more for each address, which is in hexadecimal. Their text is never freed. */
GArray *backtrace_calls(const KernelFile *kernel, char *const *addresses);

/* `addresses` are hexadecimal, innermost first, and end with NULL. The text begins with the game's
 * own line. If `kernel_path` is NULL, it gives the command that would explain them instead. */
char *backtrace_explain(const char *kernel_path, char *const *addresses);
