/* Where the viewer is, for `tileboot run --watch`: which file it shows, and the camera. It logs
 * each change, and the command gives the last to the next boot, as game.place=ENTRY,X,Y. That is
 * quicker than replaying the keys, and holds when the map has changed its size. */
#pragma once

#include <tileboot.h>

bool place_is_kept(void);

/* The playlist's entry to start with, of `count`; `fallback` if none was kept. */
int place_first_entry(int count, int fallback);

/* For the first scene only, the camera that was kept. */
Point place_first_camera(Point fallback);

void place_note_entry(int entry);
void place_note_camera(Point camera);
