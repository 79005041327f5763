/* Fractions without a floating-point unit: 16 bits either side of the point. */
#pragma once

#include <stdint.h>

typedef int32_t Fixed;

enum { FIXED_SHIFT = 16, FIXED_ONE = 1 << FIXED_SHIFT };

/* Angles count this many to a turn, and wrap. */
enum { ANGLE_TURN = 1024 };

/* Rounds down. */
static inline int fixed_to_int(Fixed value)
{
    return value >> FIXED_SHIFT;
}

/* Rounds down. With an int for `b`, the result is an int. */
static inline Fixed fixed_multiply(Fixed a, Fixed b)
{
    return (Fixed)(((int64_t)a * b) >> FIXED_SHIFT);
}

Fixed fixed_sin(int angle);
Fixed fixed_cos(int angle);
