/* Reading and writing whole files. Each of these fails with the file's name and the cause. */
#pragma once

#include <glib.h>

GBytes *files_read(const char *path);

/* All or nothing, even on Ctrl-C: until the new file is whole, an old one stays as it was. The new
 * one has its mode, and a symbolic link is written through. */
void files_write(const char *path, GBytes *bytes);

/* The same, for a caller that goes on after a failure. */
gboolean files_try_write(const char *path, GBytes *bytes, GError **error);

/* STEM.EXTENSION, or else STEM-2.EXTENSION and so on, whichever does not exist yet. */
char *files_unused_name(const char *stem, const char *extension);

/* The absolute path, with the links resolved in as much of it as exists. */
char *files_resolve(const char *path);

/* Fails unless `output` can be written, and is none of `inputs`. */
void files_check_output(const char *output, const GPtrArray *inputs);

/* A file of the SDK, which lies beside the command. The caller frees the path. */
char *files_in_sdk(const char *name);

/* The command's own file, with links resolved. */
char *files_own_path(void);

/* Whatever its case. */
gboolean files_have_extension(const char *path, const char *extension);
