/* Charges samples to the game's own functions and lines. */
#pragma once

#include "tools/profile/measure.h"

/* A game's function, with its busiest line; or one line's calls of a function of the engine's. */
typedef struct {
    const char *function, *place; /* the game's; `place` is NULL for work that no line caused */
    const char *called;           /* the engine's function, or NULL */
    double share;                 /* of the processor's time, from 0 to 1 */
} Share;

typedef struct {
    GArray *mean, *worst; /* Share, the largest first: of the played frames, and of the worst */
    double slow_clocks;   /* that a 486 takes over a mean frame's multiplying and dividing */
} Shares;

Shares shares_of(const Measurement *measurement, const char *kernel_path);
