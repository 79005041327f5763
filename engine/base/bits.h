/* Finding the runs of ones in a word. */
#pragma once

#include <stdint.h>

enum { WORD_BITS = 32 };

/* The position of the lowest 1; `bits` must not be 0. On the PC it is in assembly, because GCC
 * makes __builtin_ctz() a TZCNT, which is not in a 486's manual. */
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

/* The position of the highest 1; `bits` must not be 0. */
static inline int bits_highest(uint32_t bits)
{
    return (WORD_BITS - 1) ^ __builtin_clz(bits);
}

/* A mask of the bits `first` to `last`, both included. */
static inline uint32_t bits_between(int first, int last)
{
    return (2U << last) - (1U << first);
}

/* Up to but not including `end`. */
typedef struct {
    int first, end;
} BitRun;

/* Clears the lowest run of ones in `bits`, which must not be 0, and returns where it was. */
static inline BitRun bits_take_run(uint32_t *bits)
{
    const int first = bits_lowest(*bits);
    const uint32_t carried = *bits + (*bits & -*bits); /* carries to the bit after the run */
    *bits &= carried;
    return (BitRun){first, carried != 0 ? bits_lowest(carried) : WORD_BITS};
}
