#include "kernel/video/choice.h"

#include <tileboot/geometry.h>

enum {
    RETRACES_TO_LOSE = 8, /* a change of display costs about three */
    SLACK = 32,           /* a difference below this fraction of a retrace does not count */
    AVERAGED_FRAMES = 8,

    /* The scrolling display's time is slowly forgotten, so that a new scene gets a new trial. */
    REMEMBERED_FRAMES = 1024,
};

static int32_t time_in_13h(int32_t work, int32_t period)
{
    return (work / period + 1) * period;
}

static int32_t time_scrolling(int32_t work, int32_t period)
{
    return int_max(work, period);
}

/* How much sooner the other display would have been ready for the next frame. */
static int32_t other_saves(const Choice *choice, int32_t work, Time sending)
{
    const int32_t period = (int32_t)choice->period;
    const int32_t extra = (int32_t)(sending - choice->copy_time); /* that scrolling takes */
    if (choice->is_scrolling)
        return time_scrolling(work, period) - time_in_13h(work - extra, period);
    return time_in_13h(work, period) - time_scrolling(work + extra, period);
}

bool choice_update(Choice *choice, Time work, Time sending)
{
    if (work > CLOCK_HERTZ) /* the game was loading, not drawing */
        return false;
    if (choice->is_scrolling)
        choice->scroll_time += (Time)((int32_t)(sending - choice->scroll_time) / AVERAGED_FRAMES);
    else
        sending = choice->scroll_time -= choice->scroll_time / REMEMBERED_FRAMES;

    const int32_t period = (int32_t)choice->period;
    const int32_t saved = other_saves(choice, (int32_t)work, sending);
    choice->lost = int_max(choice->lost + saved - period / SLACK, 0);
    if (choice->lost < RETRACES_TO_LOSE * period)
        return false;
    choice->lost = 0;
    choice->is_scrolling = !choice->is_scrolling;
    return true;
}
