/* Reads an image file of any format: through image/codec.h, or aseprite/aseprite.h. */
#pragma once

#include "tools/content/import/image/image.h"

bool image_is_known(GBytes *bytes);

/* Of an animation, the first frame. NULL on a fault. */
ImageFile *image_decode(Job *job, const char *place, GBytes *bytes, bool wants_indices);

/* The same for the file at `path`, which `place` named. */
ImageFile *image_load(Job *job, const char *place, const char *path, bool wants_indices);
