/* The frame loop: draw into screen(), then call frame_present(). */
#pragma once

#include <tileboot/palette.h>
#include <tileboot/surface.h>

/* RATE in the game's Makefile sets this: 60, or 70 if it says nothing. */
#ifndef TILEBOOT_RATE
#define TILEBOOT_RATE 70
#endif

enum { TICKS_PER_SECOND = TILEBOOT_RATE, FRAME_TICKS_MAX = 4 };

/* The back buffer: 320x200 unless the boot option `size` gives another. It keeps its pixels from
 * one frame to the next. A game may read and write them directly. */
const Surface *screen(void);

/* The colours of the next frame. Change them freely: they go out with it, in the retrace. */
Palette *screen_palette(void);

/* The colours on show now, read back from the DAC where there is one. */
void screen_read_palette(Palette *palette);

/* Waits for the retrace, shows the back buffer and palette, and samples the input. Returns the
 * ticks that have passed, 1 to FRAME_TICKS_MAX: step the game once for each, and it runs at one
 * speed on every PC. With `hold`, and while recording or replaying, it is always 1. */
int frame_present(void);

/* The same, but only `area` changes on the screen. */
int frame_present_area(Rect area);

/* For a game of 70 ticks a second that would rather be smooth than keep its speed. If the screen
 * refreshes 60 times a second, or a multiple, the game goes on at 60: a seventh slower, though
 * animations and sounds keep their times. It does nothing while frames are always one tick. */
void frame_fit_rate(void);

typedef struct {
    uint32_t frames;  /* presented since boot */
    uint32_t missed;  /* ticks that passed without a new frame */
    int load_percent; /* of a tick, spent drawing and showing the last frame */
    uint32_t even;    /* frames that moved by just the time for which the one before was on show */
    int rate;         /* ticks a second */
    int refresh;      /* of the screen, in hertz; 0 if the kernel cannot tell */
} FrameStats;

FrameStats frame_stats(void);
