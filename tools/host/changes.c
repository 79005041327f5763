#include "tools/host/changes.h"

#include <sys/stat.h>

/* A file's dates come from a clock that may be this far behind. */
enum { DATE_LAG_US = 20000 };

/* All zeros for a file that is missing. */
typedef struct {
    gint64 inode, size, changed_ns;
} Stamp;

typedef struct {
    Stamp stamp;
    guint names; /* of a folder: a digest of those in it */
} Seen;

struct Changes {
    GHashTable *files, *folders; /* from a path to its Seen */
};

/* By ctime, which no program can set back. */
static Stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (Stamp){0};
    return (Stamp){(gint64)status.st_ino, status.st_size,
                   status.st_ctim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_ctim.tv_nsec};
}

static bool restamp(Seen *seen, const char *path)
{
    const Stamp before = seen->stamp;
    seen->stamp = stamp_of(path);
    return memcmp(&before, &seen->stamp, sizeof before) != 0;
}

/* In any order, and without the files that editors keep for themselves. */
static guint digest_names(const char *folder)
{
    guint digest = 0;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (name[0] != '.' && name[0] != '#' && !g_str_has_suffix(name, "~"))
            digest += g_str_hash(name);
    return digest;
}

Changes *changes_new(void)
{
    Changes *changes = g_new(Changes, 1);
    changes->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    changes->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return changes;
}

void changes_add(Changes *changes, const char *path, gint64 read_at)
{
    if (g_hash_table_contains(changes->files, path))
        return;
    Seen file = {.stamp = stamp_of(path)};
    if (file.stamp.changed_ns / 1000 > read_at - DATE_LAG_US)
        file.stamp = (Stamp){0};
    g_hash_table_insert(changes->files, g_strdup(path), g_memdup2(&file, sizeof file));

    g_autofree char *folder = g_path_get_dirname(path);
    if (g_hash_table_contains(changes->folders, folder))
        return;
    Seen seen = {.stamp = stamp_of(folder)};
    seen.names = digest_names(folder);
    g_hash_table_insert(changes->folders, g_strdup(folder), g_memdup2(&seen, sizeof seen));
}

bool changes_look(Changes *changes, GHashTable *paths)
{
    bool has_changed = false;
    GHashTableIter each;
    gpointer path, value;
    for (g_hash_table_iter_init(&each, changes->files);
         g_hash_table_iter_next(&each, &path, &value);) {
        if (restamp(value, path)) {
            has_changed = true;
            g_hash_table_add(paths, path);
        }
    }
    for (g_hash_table_iter_init(&each, changes->folders);
         g_hash_table_iter_next(&each, &path, &value);) {
        Seen *folder = value;
        const guint names = restamp(folder, path) ? digest_names(path) : folder->names;
        has_changed |= names != folder->names;
        folder->names = names;
    }
    return has_changed;
}
