/* Finding a file whose name was written on Windows or macOS. See job.h. */
#include "tools/content/job/job.h"
#include "tools/content/job/text.h"

#include <string.h>

/* Bounds the search where folders that differ only in case hold links to each other. */
enum { MOST_FOLDERS_TO_TRY = 1000 };

typedef struct {
    Job *job;
    GPtrArray *found;
    int tries;
} Search;

/* The same for names that those systems take as one. */
static char *folded(const char *name)
{
    if (!g_utf8_validate(name, -1, NULL))
        return g_ascii_strdown(name, -1);
    g_autofree char *lower = g_utf8_casefold(name, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

/* From a folded name to a GPtrArray of the folder's names that have it. */
static GHashTable *listing_of(Job *job, const char *folder)
{
    GHashTable *listing = g_hash_table_lookup(job->folders, folder);
    if (listing)
        return listing;
    listing = job_table(job, g_str_hash, g_str_equal);
    g_hash_table_insert(job->folders, job_printf(job, "%s", folder), listing);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        char *key = job_own(job, folded(name), g_free);
        if (!g_hash_table_contains(listing, key))
            g_hash_table_insert(listing, key, job_list(job));
        g_ptr_array_add(g_hash_table_lookup(listing, key), job_printf(job, "%s", name));
    }
    return listing;
}

static void search_below(Search *search, const char *folder, char *const *parts)
{
    if (!*parts) {
        g_ptr_array_add(search->found, g_strdup(folder));
        return;
    }
    if (++search->tries > MOST_FOLDERS_TO_TRY)
        return;
    g_autofree char *key = folded(*parts);
    const GPtrArray *names = g_hash_table_lookup(listing_of(search->job, folder), key);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        search_below(search, path, parts + 1);
    }
}

const char *job_find_file(Job *job, const char *place, const char *folder, const char *name)
{
    g_autofree char *base = g_canonicalize_filename(folder, NULL);
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(slashed, base);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return job_printf(job, "%s", path);

    /* The part that it shares with `folder` is spelled right. */
    size_t shared = 0;
    for (size_t i = 0; path[i] && (path[i] == base[i] || (path[i] == '/' && !base[i])); i++) {
        shared = path[i] == '/' ? i + 1 : shared;
        if (!base[i])
            break;
    }
    g_autofree char *start = g_strndup(path, shared);
    g_auto(GStrv) parts = g_strsplit(path + shared, "/", -1);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    search_below(&(Search){job, found, 0}, start, parts);
    texts_sort(found);
    if (found->len > 1)
        job_fail(job, place, "%s could be %s or %s: spell it exactly as the one that is meant",
                 name, (const char *)found->pdata[0], (const char *)found->pdata[1]);
    return found->len == 1 ? job_printf(job, "%s", (const char *)found->pdata[0]) : NULL;
}
