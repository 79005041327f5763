#include "engine/base/animation.h"

#include "engine/base/rate.h"

/* Whole tenths of a second are converted apart, so that no product overflows. */
enum { TENTH_MILLISECONDS = 100 };

static uint32_t ticks_per_tenth(void)
{
    return (uint32_t)tick_rate / 10;
}

uint32_t animation_milliseconds(uint32_t ticks)
{
    const uint32_t tenth = ticks_per_tenth();
    return ticks / tenth * TENTH_MILLISECONDS + ticks % tenth * TENTH_MILLISECONDS / tenth;
}

uint32_t animation_ticks(uint32_t milliseconds)
{
    const uint32_t rest = milliseconds % TENTH_MILLISECONDS * ticks_per_tenth();
    return milliseconds / TENTH_MILLISECONDS * ticks_per_tenth() +
           (rest + TENTH_MILLISECONDS - 1) / TENTH_MILLISECONDS;
}

bool playhead_update(Playhead *playhead, const PackList *timing, uint32_t now)
{
    if (now - playhead->since < playhead->duration)
        return false;

    const uint32_t *ends = pack_items(timing);
    const uint32_t phase = now % ends[timing->count - 1];
    const uint32_t step = animation_step_at(ends, phase);
    const uint32_t start = step > 0 ? ends[step - 1] : 0;
    const bool changed = step != playhead->step;
    *playhead = (Playhead){
        .step = step,
        .since = now - (phase - start),
        .duration = ends[step] - start,
        .changed = playhead->changed || changed,
    };
    return changed;
}
