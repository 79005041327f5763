/* When frames are shown, and how many ticks each is worth. Frames wait for the retrace where that
 * is real, and otherwise for the clock. Either way the clock counts the ticks, so a missed retrace
 * or a 60 Hz panel does not change a game's speed.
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

/* Times the retrace of the VGA's present mode, and paces by it if it is believable. Returns its
 * period, or 0. */
Time pace_try_retrace(void);

/* Waits for the moment to show a frame. Returns the ticks since the last one: at least 1. */
int pace_wait(void);

/* Try this first, for a frame that is ready in a hidden page. If the frame is late, or another was
 * in the last second or so, an interrupt will call `show` in the next retrace, and this returns the
 * ticks at once. Otherwise it returns 0: then call pace_wait(). */
int pace_queue(void (*show)(void));

/* Waits until a queued frame is shown. If its interrupt is a period overdue, this shows it. */
void pace_await_queued(void);

/* While a frame is queued, the beam is drawing the old page for the last time. This waits until it
 * has passed that page's first `rows`, which may then be overwritten. */
void pace_await_beam(int rows);

/* The time spent in those two waits since this was last called. */
Time pace_take_waited(void);
