/* Which of a VGA's two displays is quicker for what the game is doing now, on a fast bus.
 *
 * Mode 13h has one page, so a frame that is a little late waits for a whole retrace more. The
 * scrolling display usually takes more work, but it can queue a late frame and go on:
 *
 *     retraces   |         |         |         |         |
 *     13h        [ frame 1  ]........[ frame 2  ]........[ frame 3
 *     scroll     [ frame 1    ][ frame 2    ][ frame 3    ]
 *
 * So each frame's time is compared with what the other display would have taken. Once the other
 * would have saved several retraces, it takes over. */
#pragma once

#include "kernel/time/clock.h"

/* Set the first two, and leave the rest zero. It starts in mode 13h. */
typedef struct {
    Time period;    /* of the retrace */
    Time copy_time; /* that mode 13h takes to send a frame */

    bool is_scrolling;
    Time scroll_time; /* that the scrolling display took to send one, on average, when last tried */
    int32_t lost;     /* lately, by not using the other display */
} Choice;

/* `work` is all of the last frame's. If it was scrolled, `sending` is the display's part of that.
 * Returns whether `is_scrolling` has changed. */
bool choice_update(Choice *choice, Time work, Time sending);
