/* Finds which step of an animation is due. A timing is the list of the times, in milliseconds, at
 * which the steps end:
 *
 *     ends = {100, 150, 300}     0      100  150        300
 *                                |   0   | 1 |     2     |   0   | 1 | ...
 */
#pragma once

#include "formats/pack.h"
#include <stdbool.h>

typedef struct {
    uint32_t step;
    uint32_t since, duration; /* the step's start and length, in milliseconds */
    bool changed;             /* set with each new step, for the owner to clear */
} Playhead;

uint32_t animation_milliseconds(uint32_t ticks);

/* The first tick by which so many milliseconds have passed. */
uint32_t animation_ticks(uint32_t milliseconds);

/* The step that is shown `phase` milliseconds into the cycle. `phase` must be less than the last of
 * `ends`. */
static inline uint32_t animation_step_at(const uint32_t *ends, uint32_t phase)
{
    uint32_t step = 0;
    while (phase >= ends[step])
        step++;
    return step;
}

/* Moves a playhead to the millisecond `now`; true if its step changed. A new one is all zeros. */
bool playhead_update(Playhead *playhead, const PackList *timing, uint32_t now);
