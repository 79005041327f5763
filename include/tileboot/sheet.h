/* A sheet is a numbered set of sprites: the tiles of a Tiled tileset, by their ids, or the images
 * of a QBasic file, in order. A plain picture has one frame. */
#pragma once

#include <tileboot/sprite.h>

typedef struct Sheet Sheet;

int sheet_frame_count(const Sheet *sheet);

/* Panics if there is no such frame. */
const Sprite *sheet_frame(const Sheet *sheet, int frame);

/* The frame whose class in Tiled is `name`. Panics with the names that exist. */
int sheet_find(const Sheet *sheet, const char *name);

/* What the frame's animation in Tiled shows after `ticks`; the frame itself if it has none. */
const Sprite *sheet_animate(const Sheet *sheet, int frame, uint32_t ticks);
