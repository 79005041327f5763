/* Saves in files: a save file, which is one slot, or an image, or a stick or floppy as a device.
 * A save is the bytes that the game wrote, or NULL for none. */
#pragma once

#include "formats/save.h"

#include <glib.h>

/* Fails on any other file. */
GBytes *save_files_read(const char *path);

/* Fails unless the file is an image with a save area. */
SaveHeader save_files_header(const char *path);

/* From a file that is about to be replaced, which need not exist or hold a save. */
GBytes *save_files_rescue(const char *path);

/* Fails unless a save file can be written there without replacing any other kind of file. */
void save_files_check_output(const char *path);

/* Writes a save file, whole or not at all. */
bool save_files_write(const char *path, GBytes *save, GError **error);

/* The same, and makes its folder. If a file is there, it must still hold the save `expected`: if
 * not, the error is G_FILE_ERROR_EXIST. Of two processes that expect the same, one gets that. */
bool save_files_replace(const char *path, GBytes *expected, GBytes *save, GError **error);
