/* Scrolls the back buffer's picture without copying it. Moving the engine's address of the picture
 * by dy * width + dx puts every pixel that stays in sight where it belongs.
 *
 * The game's address cannot follow, so the kernel unmaps that one, and brings the picture home
 * when the game touches it. An address from the journal is then out of date. So a call that reads
 * one surface while it draws on another takes both addresses from the journal. */
#pragma once

#include "engine/draw/journal.h"

enum { SLIDE_ROOM = 8192 }; /* bytes to spare before the back buffer, and after it */

/* Whether `area` of the back buffer can slide by `step` just now. */
bool slide_is_possible(Rect area, Point step);

/* Each pixel of the area becomes the one `step` from it, or is undefined if that is outside. The
 * rest of the picture stays as it is. Nothing is noted. */
void slide(Rect area, Point step);

/* Copies the picture back to where the game's address shows it. */
void slide_home(void);
