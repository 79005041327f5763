/* What the shell lays over a scene: the hint, the load meter and the help. */
#pragma once

#include "game/shell/cards.h"

/* Once for each scene. With `erasable`, the overlays save the pixels that they cover, so that the
 * scene need not redraw what it has not changed. The help's texts are not copied. */
void overlay_open(const Surface *target, bool erasable, HelpKeys keyboard, HelpKeys gamepad);

/* One line along the bottom for a few seconds, under a title unless that is NULL. */
void overlay_hint(const char *title, const char *text);

/* Once a frame. Shows a hint when a keyboard or a gamepad is plugged in, or if there is neither. */
void overlay_watch_controls(void);

/* How many rows at the bottom of the canvas the hint takes now; 0 once it has gone. */
int overlay_hint_height(void);

void overlay_toggle_meter(void);
void overlay_advance(int ticks);

/* Draws the hint and the meter. Returns false if neither is on show. */
bool overlay_draw(void);

void overlay_draw_help(bool for_gamepad);

/* Puts back what was drawn over, if that was saved. */
void overlay_erase(void);
