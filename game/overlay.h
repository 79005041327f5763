/* What the shell lays over a scene: the hint, the load meter and the help. Each saves the pixels
 * that it covers, so that a scene need not redraw what it has not changed. */
#pragma once

#include <tileboot.h>

/* Once for each scene. The overlays take the colours of screen_palette() that suit them best. */
void overlay_open(const Surface *target);

/* One line along the bottom for a few seconds, under a title unless that is NULL. */
void overlay_hint(const char *title, const char *text);

void overlay_toggle_meter(void);
void overlay_advance(int ticks);

/* Draws the hint and the meter, or else the help, whose lines are "keys\twhat they do\n". */
void overlay_draw(void);
void overlay_draw_help(const char *scene_keys, const char *shell_keys);

/* Whether overlay_draw() had anything to draw. */
bool overlay_is_drawn(void);

/* Puts back what was drawn over. */
void overlay_erase(void);
