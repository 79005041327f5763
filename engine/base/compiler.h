/* What the inner loops ask of the compiler. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define NEVER_INLINE static __attribute__((noinline))

/* Branch hints, for hot loops. */
#define USUALLY(condition) __builtin_expect(condition, true)
#define RARELY(condition)  __builtin_expect(condition, false)

#define PRAGMA(text)  _Pragma(#text)
#define UNROLL(times) PRAGMA(GCC unroll times)

/* For a private function that is called very often: its first three arguments go in registers. */
#ifdef __i386__
#define FAST_CALL __attribute__((regparm(3)))
#else
#define FAST_CALL
#endif

/* Four bytes of anything, at any address. */
typedef uint32_t Word __attribute__((aligned(1), may_alias));
