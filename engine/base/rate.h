/* How long a tick is. The library is compiled once for all games, so it never uses
 * TICKS_PER_SECOND: the kernel sets `tick_rate` to the game's at start-up. */
#pragma once

#include <stdint.h>

/* A time that must not depend on the rate is kept in subticks. A tick is 6 or 7 of them. */
enum { SUBTICKS_PER_SECOND = 420 };

extern int tick_rate; /* 60 or 70 a second */

static inline uint32_t subticks_per_tick(void)
{
    return SUBTICKS_PER_SECOND / (uint32_t)tick_rate;
}
