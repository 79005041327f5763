/* The vertical retrace: the moment between two pictures, when the beam goes back to the top.
 * Changes made just after it are in place before the beam starts to draw. In mode 13h:
 *
 *     lines     0  2       37                            437     449
 *     retrace   |##|________|_____________________________|_______|##|
 *     the beam     blanked   draws 200 rows, each twice    blanked
 *
 * A VGA raises no dependable interrupt for it, so its status bit is polled. The bit is set for only
 * two lines, about 64 microseconds in every 14.3 milliseconds. Intel's graphics count their
 * retraces, and a web page counts the browser's paints. */
#pragma once

#include "kernel/time/clock.h"

/* A display calls one of these as it opens, and that logs what it found. A card is believed only
 * once it has been timed, since many emulators only pretend. The result is retrace_period(). */
Time retrace_open_vga(void);
Time retrace_open_intel(uint64_t framebuffer);
Time retrace_open_page(void);

/* 0 if there is no retrace to wait for. */
Time retrace_period(void);

/* When the last one that was seen began. */
Time retrace_last(void);

/* Waits for the next to begin, or returns false after `timeout`. Background work goes on meanwhile.
 * A page keeps each frame until it paints, so there a retrace since the last call will do. */
bool retrace_await(Time timeout);

/* The next retraces of a card are predicted from the last: this many, each within the margin. */
enum { RETRACE_PREDICTED = 6, RETRACE_MARGIN = CLOCK_MILLISECOND / 4 };

/* For an interrupt handler: polls until a VGA is in its retrace, or `deadline`. */
void retrace_poll_until(Time deadline);
