/* Gives a bare image frames: a grid of one size, or those of a sheet with their tags. */
#pragma once

#include "tools/content/bake/baked.h"
#include "tools/content/import/aseprite/aseprite.h"

/* Replaces the picture's one frame by as many of `size` as fit, in reading order. */
void bake_grid_frames(Job *job, const char *place, BakedPicture *picture, Size size);

/* Returns one image with every frame upright and at its full size, which is the sheet's own page if
 * that is such an image. Sets `frames` to a BakedFrame for each frame and then each tag. NULL on a
 * fault. */
ImageFile *bake_aseprite_frames(Job *job, const char *place, const AsepriteSheet *sheet,
                                GArray **frames);

/* The last step of bake_aseprite_frames(): appends a frame for each tag, and makes frame 0 an
 * animation of the whole timeline. */
void bake_aseprite_tags(Job *job, const char *place, const AsepriteSheet *sheet, GArray *frames);
