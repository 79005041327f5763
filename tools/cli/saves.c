#include "tools/cli/saves.h"

#include "tools/cli/commands.h"
#include "tools/cli/save_folder.h"
#include "tools/host/failure.h"
#include "tools/host/workspace.h"
#include "tools/image/save_files.h"
#include "tools/image/saves.h"

#include <stdio.h>

/* The save of this run. */
static struct {
    char *home;     /* the file that keeps it, or NULL */
    GBytes *stored; /* what this run last read there or wrote there, or NULL */
    GBytes *latest; /* what the emulated PC was last seen to have, or NULL */
    GBytes *first;  /* what the run began with, or NULL */
    char *aside;    /* where it goes once someone else has written to `home` */
} run;

static bool is_same(GBytes *save, GBytes *other)
{
    return save && other && g_bytes_equal(save, other);
}

/* Before `path` is replaced by a file with the save `next`, which may be NULL. */
static void set_aside(const char *path, GBytes *next)
{
    g_autoptr(GBytes) old = save_files_rescue(path);
    if (!old || is_same(old, next))
        return;
    g_autofree char *aside = save_folder_path_aside(path);
    g_autoptr(GError) error = NULL;
    if (!save_files_replace(aside, NULL, old, &error))
        fail("%s: left alone, because its save cannot be set aside: %s", path, error->message);
    printf("The save that was in %s is now in %s\n", path, aside);
}

/* The save of --saves, or NULL. */
static GBytes *read_given(const Arguments *arguments, const SaveHeader *area)
{
    GBytes *save = arguments->saves ? save_files_read(arguments->saves) : NULL;
    if (save && !area)
        fail("%s: this game never calls save_read() or save_write(), so it takes no saves",
             arguments->saves);
    return save;
}

void saves_build_into(const Arguments *arguments, const Payload *payload, GBytes *image)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(image, &size);
    const char *given = arguments->saves, *output = arguments->output;
    SaveHeader *area = saves_find_area(bytes, size, output);
    g_autoptr(GBytes) save = read_given(arguments, area);
    set_aside(output, save);

    /* A device's date says nothing of what it holds, so then make has to build every time. */
    if (given && !g_str_equal(given, output))
        g_ptr_array_add(payload->inputs,
                        g_strdup(g_file_test(given, G_FILE_TEST_IS_REGULAR) ? given : "FORCE"));
    if (!area)
        return;

    g_autofree char *path = payload_kernel_path(&arguments->image, payload->settings.kernel);
    g_autofree char *name = save_folder_name(payload->id, path);
    if (saves_is_valid_id(name))
        g_strlcpy(area->game, name, sizeof area->game);
    saves_set(area, save);
    if (save)
        g_string_append_printf(payload->report, "save: the image holds the %zu bytes from %s\n",
                               g_bytes_get_size(save), given);
    else
        g_string_append(payload->report, "save: the image holds none\n");
}

void saves_start_afresh(const Arguments *arguments, Disk *disk)
{
    if (!arguments->saves)
        return;
    SaveHeader *area = saves_find_area(disk->bytes, disk->size, disk->name);
    g_autoptr(GBytes) save = read_given(arguments, area);
    if (area)
        saves_set(area, save);
    g_ptr_array_add(disk->inputs, g_strdup(arguments->saves));
}

static void keep_aside(void)
{
    if (!run.aside)
        run.aside = save_folder_path_aside(run.home);
    if (save_files_write(run.aside, run.latest, NULL))
        fprintf(stderr, "tileboot: this run's progress is in %s\n", run.aside);
}

static GBytes *read_from_pc(void)
{
    g_autofree char *running = workspace_path(DISK_FILE);
    return save_files_read(running);
}

/* A failure is only a warning, so that the game goes on. */
static bool keep(void)
{
    g_autoptr(GBytes) save = read_from_pc();
    if (!save)
        return false;
    g_bytes_unref(run.latest);
    run.latest = g_bytes_ref(save);

    g_autoptr(GError) error = NULL;
    if (save_files_replace(run.home, run.stored, save, &error)) {
        g_bytes_unref(run.stored);
        run.stored = g_steal_pointer(&save);
        return true;
    }
    fprintf(stderr, "tileboot: not saved: %s\n", error->message);
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_EXIST))
        keep_aside();
    return false;
}

void saves_keep_unasked(void)
{
    g_autoptr(GBytes) save = run.home ? read_from_pc() : NULL;
    if (save && !is_same(save, run.latest))
        keep();
}

static char *find_home(const Arguments *arguments, const Disk *disk)
{
    const char *given = arguments->saves;
    if (given && medium_of_file(given) == MEDIUM_NONE) {
        save_files_check_output(given);
        return g_strdup(given);
    }
    if (given || !disk->kernel_path)
        return save_folder_path_of_image(given ? given : disk->name);
    g_autofree char *name = save_folder_name(disk->id, disk->kernel_path);
    return save_folder_path(name);
}

void saves_resume(const Arguments *arguments, Disk *disk)
{
    SaveHeader *area = saves_find_area(disk->bytes, disk->size, disk->name);
    const bool is_kept = area && !arguments->record && !arguments->image.replay;
    if (!is_kept || (arguments->saves && medium_of_file(arguments->saves) != MEDIUM_NONE))
        saves_start_afresh(arguments, disk);
    if (!is_kept)
        return;

    g_autofree char *former_home = run.home;
    run.home = find_home(arguments, disk);
    run.stored = NULL;
    g_clear_pointer(&run.aside, g_free); /* it has the progress of an earlier start */
    if (g_file_test(run.home, G_FILE_TEST_EXISTS)) {
        run.stored = save_files_read(run.home);
        saves_set(area, run.stored);
    }
    run.latest = saves_get(area);
    run.first = saves_get(area);
    area->has_keeper = true;
    disk->keep_save = keep;
    if (g_strcmp0(run.home, former_home) != 0)
        printf("The game's save is kept in %s\n", run.home);
}

void saves_rewind(const Arguments *arguments, Disk *disk)
{
    SaveHeader *area = saves_find_area(disk->bytes, disk->size, disk->name);
    g_autofree char *home = area && run.home ? find_home(arguments, disk) : NULL;
    if (!home || !g_str_equal(home, run.home) || arguments->image.replay) {
        saves_resume(arguments, disk);
        return;
    }
    saves_set(area, run.first);
    area->has_keeper = true;
    disk->keep_save = keep;
}

static _Noreturn void fail_for_no_save(const char *image)
{
    g_autofree char *home = save_folder_path_of_image(image);
    if (g_file_test(home, G_FILE_TEST_EXISTS))
        fail("%s: nothing has been saved there; 'run' has kept the game's save in %s", image, home);
    fail("%s: nothing has been saved there", image);
}

void command_saves(const Arguments *arguments)
{
    const char *source = arguments->operands[0], *output = arguments->output;
    if (g_strv_length(arguments->operands) != 1 || !output)
        fail("saves needs one image or device, and -o OUT.sav");
    g_autoptr(GBytes) save = save_files_read(source);
    if (!save)
        fail_for_no_save(source);

    save_files_check_output(output);
    set_aside(output, save);
    g_autoptr(GError) error = NULL;
    save_files_write(output, save, &error);
    fail_on(error);
    printf("%s: a save of %zu bytes\n", output, g_bytes_get_size(save));
}
