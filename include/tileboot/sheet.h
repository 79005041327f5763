/* A sheet is a numbered set of sprites: the tiles of a Tiled tileset, by their ids; the frames of a
 * picture listed as FILE@16x24, in reading order; those of an Aseprite file or of an atlas in JSON;
 * or the images of a QBasic file. Any other picture has one frame.
 *
 * Aseprite's tags are numbered on from the last frame, and each shows as its first step:
 *
 *     const int run = sheet_find(hero, "run");
 *     sprite_draw(screen(), sheet_animate(hero, run, ticks), at, FLIP_NONE);
 */
#pragma once

#include <tileboot/sprite.h>

typedef struct Sheet Sheet;

/* Tags are not counted. */
int sheet_frame_count(const Sheet *sheet);

/* Panics if there is no such frame. */
const Sprite *sheet_frame(const Sheet *sheet, int frame);

/* The tag of that name, or the frame that has it as its class in Tiled or its name in an atlas.
 * Panics with the names that exist. */
int sheet_find(const Sheet *sheet, const char *name);

/* What the animation of a frame or a tag shows after `ticks`; the frame itself if it has none. One
 * that does not loop stays on its last step. */
const Sprite *sheet_animate(const Sheet *sheet, int frame, uint32_t ticks);

typedef struct {
    const char *name; /* "" if it has none; NULL if there is no such frame or tag */
    uint32_t ticks;   /* until its animation ends or starts again; 0 if it has none */
    bool loops;
} SheetInfo;

SheetInfo sheet_info(const Sheet *sheet, int frame);
