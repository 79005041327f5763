#include "tools/host/files.h"

#include "tools/host/failure.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

GBytes *files_read(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *data = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &data, &size, &error))
        fail("%s: %s", path, g_strerror(g_file_test(path, G_FILE_TEST_IS_DIR) ? EISDIR : errno));
    return g_bytes_new_take(data, size);
}

/* What a symbolic link points at, which need not exist yet. */
static char *follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int links = 0; links < MAXSYMLINKS; links++) {
        g_autofree char *next = g_file_read_link(target, NULL);
        if (!next)
            return target;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_build_filename(g_path_is_absolute(next) ? "/" : folder, next, NULL);
    }
    fail("%s: %s", path, g_strerror(ELOOP));
}

gboolean files_try_write(const char *path, GBytes *bytes, GError **error)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    g_autofree char *target = follow_links(path);
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    const mode_t mode = exists ? old.st_mode & ACCESSPERMS : DEFFILEMODE;
    const gboolean is_written = g_file_set_contents_full(
        target, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
        G_FILE_SET_CONTENTS_CONSISTENT, (int)mode, error);
    /* The umask may have cleared bits of the old mode. Some file systems have no modes to set. */
    if (is_written && exists)
        chmod(target, mode);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_written;
}

void files_write(const char *path, GBytes *bytes)
{
    g_autoptr(GError) error = NULL;
    files_try_write(path, bytes, &error);
    fail_on(error);
}

char *files_unused_name(const char *stem, const char *extension)
{
    char *name = g_strconcat(stem, extension, NULL);
    for (int number = 2; g_file_test(name, G_FILE_TEST_EXISTS); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%d%s", stem, number, extension);
    }
    return name;
}

char *files_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    g_autofree char *name = g_path_get_basename(whole);
    g_autofree char *resolved_folder = files_resolve(folder);
    return g_build_filename(resolved_folder, name, NULL);
}

void files_check_output(const char *output, const GPtrArray *inputs)
{
    struct stat old, input;
    if (stat(output, &old) != 0) {
        g_autofree char *target = follow_links(output);
        g_autofree char *folder = g_path_get_dirname(target);
        if (access(folder, W_OK | X_OK) != 0)
            fail("%s: cannot write in %s: %s", output, folder, g_strerror(errno));
        return;
    }
    if (!S_ISREG(old.st_mode))
        fail("%s: not an ordinary file, so it is left alone", output);
    for (guint i = 0; i < inputs->len; i++) {
        if (stat(inputs->pdata[i], &input) == 0 && input.st_dev == old.st_dev &&
            input.st_ino == old.st_ino)
            fail("%s: this is one of the inputs; choose another name for the output", output);
    }
}

char *files_own_path(void)
{
    g_autoptr(GError) error = NULL;
    char *path = g_file_read_link("/proc/self/exe", &error);
    fail_on(error);
    return path;
}

char *files_in_sdk(const char *name)
{
    g_autofree char *command = files_own_path();
    g_autofree char *folder = g_path_get_dirname(command);
    return g_build_filename(folder, "sdk", name, NULL);
}

gboolean files_have_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
