#include "tools/cli/save_folder.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/image/save_files.h"
#include "tools/image/saves.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum { DIGEST_DIGITS = 8 };

static char *in_folder(const char *name)
{
    return g_build_filename(g_get_user_data_dir(), "tileboot", name, NULL);
}

char *save_folder_path(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".sav", NULL);
    return in_folder(file);
}

char *save_folder_path_aside(const char *source)
{
    g_autofree char *name = g_path_get_basename(source);
    if (files_have_extension(name, ".sav"))
        *strrchr(name, '.') = '\0';
    g_autofree char *folder = in_folder("set-aside");
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    g_mkdir_with_parents(folder, S_IRWXU);
    return files_unused_name(stem, ".sav");
}

static char *name_by_path(const char *kernel_path)
{
    g_autofree char *kernel = g_canonicalize_filename(kernel_path, NULL);
    g_autofree char *name = g_path_get_basename(kernel);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, kernel, -1);
    return g_strdup_printf("%s-%.*s", name, DIGEST_DIGITS, digest);
}

/* The file that a game with no ID has, or NULL. Its path may be known with or without links. */
static char *find_by_path(const char *kernel_path)
{
    g_autofree char *resolved = files_resolve(kernel_path);
    const char *const spellings[] = {kernel_path, resolved};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autofree char *name = name_by_path(spellings[i]);
        g_autofree char *path = save_folder_path(name);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static void move(const char *what, const char *from, const char *to)
{
    if (rename(from, to) != 0)
        fail("%s: cannot be moved to %s: %s", from, to, g_strerror(errno));
    printf("%s has moved from %s to %s\n", what, from, to);
}

/* build/checked/game.elf is the same game as build/game.elf, and so has the same save. */
static char *unchecked(const char *kernel_path)
{
    g_autoptr(GRegex) folder = g_regex_new("/checked(?=/[^/]+$)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(folder, kernel_path, -1, 0, "", 0, NULL);
}

char *save_folder_name(const char *id, const char *kernel_path)
{
    g_autofree char *game = unchecked(kernel_path);
    g_autofree char *resolved = files_resolve(game);
    char *name = id ? g_strdup(id) : name_by_path(resolved);
    g_autofree char *path = save_folder_path(name);
    g_autofree char *former = find_by_path(game);
    if (former && !g_file_test(path, G_FILE_TEST_EXISTS))
        move("The game's save", former, path);
    return name;
}

void save_folder_disown(const char *kernel_path)
{
    for (char *former; (former = find_by_path(kernel_path)); g_free(former)) {
        g_autofree char *aside = save_folder_path_aside(former);
        move("The save of an earlier game in this folder", former, aside);
    }
}

/* An image that holds a save starts from that one, so it gets a file of its own. So does one that
 * does not name its game, as those of 0.2.0 do not. */
char *save_folder_path_of_image(const char *image)
{
    const SaveHeader header = save_files_header(image);
    g_autofree char *game = g_strndup(header.game, sizeof header.game);
    const bool is_named = saves_is_valid_id(game);
    g_autoptr(GBytes) save = save_files_read(image);
    if (is_named && !save)
        return save_folder_path(game);

    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(digest, (const guchar *)header.image, sizeof header.image);
    if (save)
        g_checksum_update(digest, g_bytes_get_data(save, NULL), (gssize)g_bytes_get_size(save));
    g_autofree char *name = g_strdup_printf("%s-%.*s", is_named ? game : "image", DIGEST_DIGITS,
                                            g_checksum_get_string(digest));
    return save_folder_path(name);
}
