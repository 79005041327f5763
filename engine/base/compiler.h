/* What the inner loops ask of the compiler. */
#pragma once

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Four bytes of anything, at any address. */
typedef uint32_t Word __attribute__((aligned(1), may_alias));
