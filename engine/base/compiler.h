/* What the inner loops ask of the compiler. */
#pragma once

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define NEVER_INLINE static __attribute__((noinline))

/* For a private function that is called very often: its first three arguments skip the stack. */
#ifdef __i386__
#define FAST_CALL __attribute__((regparm(3)))
#else
#define FAST_CALL
#endif

/* Four bytes of anything, at any address. */
typedef uint32_t Word __attribute__((aligned(1), may_alias));
