/* The user's own folder of saves, which `make clean` does not reach. It has a file for each game
 * that was run, and in set-aside/ the saves that would otherwise have been replaced. The caller
 * frees each result. */
#pragma once

#include <glib.h>

/* What a game's file is called: its `id`, or if that is NULL, a name made from its kernel's path.
 * A game that has gained an ID takes over the file that it had. */
char *save_folder_name(const char *id, const char *kernel_path);

char *save_folder_path(const char *name);

/* The file for the progress that is made with a finished image, or a device. */
char *save_folder_path_of_image(const char *image);

/* A path that is not in use, for a save that came from `source`. */
char *save_folder_path_aside(const char *source);

/* For a new game: sets aside the save of any earlier one whose kernel had the same path. */
void save_folder_disown(const char *kernel_path);
