/* Writing in the game's own font, ember.bdf, and the panels and menus that are made of it. */
#pragma once

#include "game/demo/platformer/times.h"

enum { LINE_HEIGHT = 12 };

typedef enum { INK_PLAIN, INK_GOLD, INK_DIM, INK_FAINT, INK_COUNT } Ink;

/* Call it first, with the game's palette on the screen. */
void panels_load(const Translucency *glass);

/* One line with a shadow. `at` is on its top edge: at the left, centre or right, by `align`. */
void draw_words(const Surface *target, Point at, Align align, Ink ink, const char *text);

/* A line of a menu, with a pointer before it if it is the chosen one. */
void draw_choice(const Surface *target, Point at, const char *text, bool is_chosen);

/* A filled rectangle, with the shadow that words have. */
void draw_bar(const Surface *target, Rect area, Ink ink);

/* Darkens what lies behind text. */
void draw_glass(const Surface *target, Rect area);

/* A translucent, framed panel in the middle of `target`. Returns the area under its heading, which
 * is `lines` lines tall. */
Rect draw_panel(const Surface *target, int width, int lines, const char *heading);

/* A panel with a level's best times, and under them two lines of `footer`. `fresh` is a time to
 * highlight, or NULL. */
void draw_times(const Surface *target, int level, const BestTime *fresh, bool with_cursor,
                const char *footer);
