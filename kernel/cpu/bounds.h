/* What a game that is compiled with -fsanitize=bounds calls when an index is out of range. The
 * layouts are GCC's, and no other game links this. */
#pragma once

#include <stdint.h>

typedef struct {
    uint16_t kind;
    uint16_t integer; /* log2 of its bits, times 2, plus 1 if it is signed */
    char name[];      /* in quotes, as in 'int [8]' */
} CheckedType;

typedef struct {
    const char *file;
    uint32_t line, column;
    const CheckedType *array, *index;
} CheckedAccess;

/* `index` is the value itself if that fits, and otherwise points to it. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): GCC chose the name. */
_Noreturn void __ubsan_handle_out_of_bounds_abort(const CheckedAccess *access, uintptr_t index);
