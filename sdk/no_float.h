/* Put before each of a game's files, to turn floating point into an error that says what to do. */
#pragma once

#include <stddef.h> /* which mentions `double` itself */

/* clang-format off */
#define float  _Pragma("GCC error \"no floating point: a 486SX has no FPU. Use Fixed, from <tileboot/fixed.h>\"") int
/* clang-format on */
#define double float
