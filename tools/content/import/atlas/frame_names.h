/* What the names of a JSON sheet's frames say about their order, and about the export. */
#pragma once

#include "tools/content/import/atlas/atlas.h"

/* Sorts by name, with the last number in a name compared as a number. Unless `always`, it does so
 * only if the names differ in nothing else. */
void frame_names_sort(Job *job, GArray *frames, bool always);

/* Aseprite's tags count the frames of one sprite's whole timeline, whatever was exported. This puts
 * back the frames that the names show to be missing, and points the tags at their frames. If that
 * cannot be done it fails the job. `app` is what the JSON says that it was made by. */
void frame_names_match_tags(Job *job, const char *place, const char *app, AsepriteSheet *sheet);
