#include "game/demo/platformer/times.h"

#include "game/demo/platformer/saved.h"

#include <stdio.h>
#include <string.h>

const BestTime *times_of(int level)
{
    return saved.times[level];
}

BestTime *times_insert(int level, int ticks)
{
    for (int place = 0; place < TIMES_KEPT; place++) {
        BestTime *time = &saved.times[level][place];
        if (time->ticks == 0 || ticks < time->ticks) {
            memmove(time + 1, time, (size_t)(TIMES_KEPT - 1 - place) * sizeof *time);
            *time = (BestTime){.ticks = ticks};
            return time;
        }
    }
    return NULL;
}

const char *time_text(int ticks)
{
    static char text[24];
    const int seconds = ticks / TICKS_PER_SECOND;
    const int hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    (void)snprintf(text, sizeof text, "%d:%02d.%02d", seconds / 60, seconds % 60, hundredths);
    return text;
}
