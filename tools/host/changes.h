/* Notices when files change. It looks each one up by its name every time, so it does not matter
 * whether an editor writes in place, renames or deletes first, or what the file system is. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Changes Changes;

Changes *changes_new(void);

/* Watches the file from now on, and the names in its folder. If it was changed after `read_at`, a
 * time from g_get_real_time(), the next look says so. */
void changes_add(Changes *changes, const char *path, gint64 read_at);

/* Whether anything differs from the last look. Changed files are added to the set `paths`. */
bool changes_look(Changes *changes, GHashTable *paths);
