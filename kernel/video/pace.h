/* When frames are shown, and how many ticks each is worth. A tick is one step of the game, and the
 * clock says when each is due. A frame is shown at the retrace nearest to that time, or at the time
 * itself if the display offers no retrace (retrace.h).
 *
 * Where a tick is close to a whole number of retraces, each is stretched or shrunk to end at one,
 * so every step is even. That is by less than 2%, so no display can change a game's speed by more.
 *
 * A frame that just misses a retrace would wait most of a period for the next. If the display has a
 * hidden page, the frame is queued instead: an interrupt shows it, and the game goes on.
 *
 *     retraces   |         |         |         |         |
 *     waiting    [ frame 1  ]........[ frame 2  ]........[ frame 3
 *     queued     [ frame 1  ][ frame 2  ][ frame 3  ][ frame 4  ]
 *     shown                          1         2         3 */
#pragma once

#include "kernel/time/clock.h"

/* Whether `rate` ticks a second would each take the same number of retraces. */
bool pace_is_even_at(int rate);

typedef struct {
    Time work;        /* that it took to make */
    bool is_one_tick; /* the game will take one step after it, whatever has passed */
    bool is_paged;    /* it is in a hidden page, which the card takes at the very next retrace */
} PacedFrame;

/* Waits until the next retrace is the frame's own. Call it before the card is told of the page. */
void pace_hold_back(PacedFrame frame);

/* Waits for the moment to show a frame. Returns the ticks by which the next should be ahead of it:
 * at least 1. */
int pace_wait(PacedFrame frame);

/* Try this first, for a frame that is ready in a hidden page. If the frame is late, or another was
 * in the last second or so, an interrupt will call `show` in the next retrace, and this returns the
 * ticks at once. Otherwise it returns 0: then call pace_wait(). */
int pace_queue(PacedFrame frame, void (*show)(void));

/* How many frames have moved by the right step: by the ticks, to the nearest, for which the frame
 * before was on show. */
uint32_t pace_even_steps(void);

/* Waits until a queued frame is shown. If its interrupt is a period overdue, this shows it. */
void pace_await_queued(void);

/* While a frame is queued, the beam is drawing the old page for the last time. This waits until it
 * has passed that page's first `rows`, which may then be overwritten. */
void pace_await_beam(int rows);

/* The time spent in those two waits since this was last called. */
Time pace_take_waited(void);
