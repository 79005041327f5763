/* kernel/video takes a frame from the back buffer to the monitor, through one of three displays
 * (display.h) and in step with the retrace (pace.h). This header has the back buffer and palette
 * of <tileboot/frame.h>, and the steps of showing them. */
#pragma once

#include "formats/options.h"
#include "kernel/time/clock.h"

#include <tileboot/frame.h>

/* Makes the back buffer and opens a display for it. A PC without the mode that the options ask for
 * still runs the game, on as much as it has. */
void screen_init(const Options *options, const Palette *first_palette);

/* Sets screen_palette(), as loading an asset does. A game that has changed the palette since the
 * last frame may be in a fade, and must not flash. So the next frame still shows the game's own
 * colours, unless the game changes the palette again after the load. */
void screen_load_palette(const Palette *palette);

/* Sets screen_palette() at a scene's end. If the scene had faded out, the next frame still shows
 * that, unless the game sets other colours. */
void screen_restore_palette(const Palette *palette);

/* Undoes such a call in this frame if the scene had faded out, for a game that will fade in. */
void screen_stay_faded(void);

/* The index whose colour is now nearest to one of the 16 standard colours. Their own indices will
 * not do, since a QBasic picture's palette may have put other colours there. */
uint8_t screen_index_for(uint8_t standard);

bool screen_has_pages(void);

/* The three steps of a frame. The wait for the retrace comes between the last two. screen_queue()
 * is only for a display that has pages. It returns true if the frame is now in a hidden one: then
 * the game may draw again at once, and screen_show() may be called from an interrupt. */
void screen_prepare(Rect area);
bool screen_queue(void);
void screen_show(void);

/* How long the frame took, less its waits. A VGA's display is chosen by that: see choice.h. */
void screen_note_work(Time work);
