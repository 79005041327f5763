/* Finding the runs of ones in a word. */
#pragma once

#include <stdint.h>

enum { WORD_BITS = 32 };

/* `bits` is not 0. For __builtin_ctz(), GCC writes an instruction that is not in a 486's manual. */
static inline int bits_lowest(uint32_t bits)
{
#ifdef __i386__
    int lowest;
    __asm__("bsf %1, %0" : "=r"(lowest) : "rm"(bits) : "cc");
    return lowest;
#else
    return __builtin_ctz(bits);
#endif
}

/* `bits` is not 0. */
static inline int bits_highest(uint32_t bits)
{
    return (WORD_BITS - 1) ^ __builtin_clz(bits);
}

/* Ones from `first` to `last`. */
static inline uint32_t bits_between(int first, int last)
{
    return (2U << last) - (1U << first);
}

/* Up to but not including `end`. */
typedef struct {
    int first, end;
} BitRun;

/* Takes the lowest run out of `bits`, which is not 0. */
static inline BitRun bits_take_run(uint32_t *bits)
{
    const int first = bits_lowest(*bits);
    const uint32_t carried = *bits + (*bits & -*bits); /* to the bit after the run */
    *bits &= carried;
    return (BitRun){first, carried != 0 ? bits_lowest(carried) : WORD_BITS};
}
