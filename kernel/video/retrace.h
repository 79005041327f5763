/* The vertical retrace: the moment between two pictures, when the beam goes back to the top.
 * Changes made just after it are in place before the beam starts to draw.
 *
 *     lines     0  2       37                            437     449
 *     retrace   |##|________|_____________________________|_______|##|
 *     the beam     blanked   draws 200 rows, each twice    blanked
 *
 * A VGA raises no dependable interrupt for it, so its status bit is polled. The bit is set for only
 * two lines, about 64 microseconds in every 14.3 milliseconds. */
#pragma once

#include "kernel/time/clock.h"

/* Waits for the next retrace to begin, but not for ever. Background work goes on meanwhile. */
void retrace_await(void);

/* For an interrupt handler: polls until the retrace bit is set, or `deadline`. Says which. */
bool retrace_poll_until(Time deadline);

/* Returns the retrace's period, just as one begins. Returns 0 if the bit cannot be believed: many
 * emulators only pretend to have one. */
Time retrace_measure(void);
