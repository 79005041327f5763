/* tileboot new: a folder with a copy of the SDK's template, named and ready for `make run`. */
#include "tools/cli/commands.h"
#include "tools/cli/save_folder.h"
#include "tools/host/failure.h"
#include "tools/host/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void make_empty_folder(const char *folder)
{
    if (g_mkdir_with_parents(folder, ACCESSPERMS) != 0)
        fail("%s: %s", folder, g_strerror(errno));
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    fail_on(error);
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (!g_str_equal(name, ".git"))
            fail("%s: the folder is not empty, so it is left alone", folder);
    }
}

/* The folder's name, in characters that make and the shell leave alone. */
static char *game_name(const char *folder)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *base = g_filename_display_basename(whole);
    return g_strcanon(g_str_to_ascii(base, "C"), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_", '-');
}

/* How a Makefile is to call this very command: by its name if PATH leads to it. */
static char *command_for_make(void)
{
    g_autofree char *own = files_own_path();
    g_autofree char *on_path = g_find_program_in_path("tileboot");
    g_autofree char *resolved = on_path ? realpath(on_path, NULL) : NULL;
    if (g_strcmp0(own, resolved) == 0)
        return g_strdup("tileboot");

    g_autofree char *quoted = g_shell_quote(own);
    GString *text = g_string_new(quoted);
    g_string_replace(text, "$", "$$", 0);
    g_string_replace(text, "#", "\\#", 0);
    return g_string_free(text, FALSE);
}

static GBytes *fill_in_makefile(GBytes *template, const char *name)
{
    g_autofree char *id = g_strdup_printf("%.32s-%08x%08x", name, g_random_int(), g_random_int());
    g_autofree char *command = command_for_make();
    GString *text =
        g_string_new_len(g_bytes_get_data(template, NULL), (gssize)g_bytes_get_size(template));
    g_string_replace(text, "@NAME@", name, 0);
    g_string_replace(text, "@ID@", id, 0);
    g_string_replace(text, "@TILEBOOT@", command, 0);
    g_bytes_unref(template);
    return g_string_free_to_bytes(text);
}

/* So that an editor finds the headers before the first build. If make cannot do this now, that
 * build will say why. */
static void write_compile_flags(const char *folder)
{
    g_spawn_sync(folder, (char *[]){"make", "compile_flags.txt", NULL}, NULL,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, NULL, NULL, NULL, NULL);
}

void command_new(const Arguments *arguments)
{
    if (g_strv_length(arguments->operands) != 1)
        fail("new needs the name of one folder, as in 'tileboot new mygame'");
    const char *folder = arguments->operands[0];

    g_autofree char *template = files_in_sdk("template");
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(template, 0, &error);
    fail_on(error);
    make_empty_folder(folder);

    /* Otherwise the new game would take over the save of an earlier one in this folder. */
    g_autofree char *game = game_name(folder);
    g_autofree char *kernel = g_strdup_printf("%s/build/%s.elf", folder, game);
    save_folder_disown(kernel);

    for (const char *name; (name = g_dir_read_name(entries));) {
        g_autofree char *source = g_build_filename(template, name, NULL);
        g_autofree char *copy = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) bytes = files_read(source);
        if (g_str_equal(name, "Makefile"))
            bytes = fill_in_makefile(bytes, game);
        files_write(copy, bytes);
    }
    write_compile_flags(folder);
    g_autofree char *quoted = g_shell_quote(folder);
    printf("Your game is ready. To play it: cd %s && make run\n", quoted);
}
