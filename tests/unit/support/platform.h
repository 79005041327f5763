/* What the engine imports, for tests on the host. Each allocation is a malloc() of its own, so
 * that the sanitizer sees the first byte out of bounds. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <tileboot/memory.h>

/* Frees everything from memory_alloc(), and returns how many bytes that was. */
size_t memory_release(void);

extern jmp_buf *panic_landing;
extern char panic_message[1024];

#define assert_panics(statement, message)                                                          \
    do {                                                                                           \
        jmp_buf landing;                                                                           \
        panic_landing = &landing;                                                                  \
        panic_message[0] = '\0';                                                                   \
        if (setjmp(landing) == 0)                                                                  \
            (void)(statement);                                                                     \
        panic_landing = NULL;                                                                      \
        assert_string_equal(panic_message, message);                                               \
    } while (0)

/* Defines a cmocka test that has no use for its state. */
#define TEST(name) static void name(void **state __attribute__((unused)))
