#include "tools/image/save_files.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/image/saves.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *bytes;
    size_t size;
} View;

/* Mapped, because a stick is far larger than the image on it. GLib cannot map a device. */
static View view_open(const char *path)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const off_t size = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    const char *bytes = size > 0 ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    if (size < 0 || bytes == MAP_FAILED)
        fail("%s: %s", path,
             g_file_test(path, G_FILE_TEST_IS_DIR) ? "a folder" : g_strerror(errno));
    close(file);
    return (View){bytes, (size_t)size};
}

static void view_close(View *view)
{
    if (view->size > 0)
        munmap((char *)view->bytes, view->size);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, view_close)

/* The settings are looked for only in the image itself, not in the rest of a stick. */
static const SaveHeader *area_in(View view, const char *path)
{
    const Medium medium = medium_of_file(path);
    if (medium == MEDIUM_NONE)
        return NULL;
    g_autoptr(GBytes) all = g_bytes_new_static(view.bytes, view.size);
    Settings settings;
    if (!settings_find((char *)view.bytes, MIN(view.size, medium_whole_size(medium, all)),
                       &settings))
        return NULL;
    return saves_find_area(view.bytes, view.size, path);
}

static bool is_save_file(View view)
{
    return view.size >= sizeof(SaveLabel) &&
           memcmp(view.bytes, SAVE_SLOT_MAGIC, strlen(SAVE_SLOT_MAGIC)) == 0;
}

/* NULL unless it is a whole save file. */
static GBytes *save_in(View view)
{
    const SaveSlot *slot = (const SaveSlot *)view.bytes;
    const bool is_whole = is_save_file(view) &&
                          slot->label.size <= view.size - sizeof slot->label &&
                          save_slot_is_valid(slot);
    return is_whole ? g_bytes_new(slot->data, slot->label.size) : NULL;
}

static const SaveHeader *require_area(View view, const char *path)
{
    const SaveHeader *area = area_in(view, path);
    if (!area)
        fail("%s: neither a save file nor the image of a game that saves", path);
    return area;
}

GBytes *save_files_read(const char *path)
{
    g_auto(View) view = view_open(path);
    if (!is_save_file(view))
        return saves_get(require_area(view, path));
    GBytes *save = save_in(view);
    if (!save)
        fail("%s: this save file is damaged", path);
    return save;
}

SaveHeader save_files_header(const char *path)
{
    g_auto(View) view = view_open(path);
    return *require_area(view, path);
}

GBytes *save_files_rescue(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    g_auto(View) view = view_open(path);
    const SaveHeader *area = area_in(view, path);
    return area ? saves_get(area) : save_in(view);
}

void save_files_check_output(const char *path)
{
    g_autoptr(GPtrArray) no_inputs = g_ptr_array_new();
    files_check_output(path, no_inputs);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_auto(View) old = view_open(path);
        if (old.size > 0 && !is_save_file(old))
            fail("%s: not a save file, so it is left alone", path);
    }
}

bool save_files_write(const char *path, GBytes *save, GError **error)
{
    SaveSlot *slot = g_new0(SaveSlot, 1);
    g_autoptr(GBytes) bytes = g_bytes_new_take(slot, saves_fill_slot(slot, save));
    return files_try_write(path, bytes, error);
}

static bool is_as_expected(const char *path, GBytes *expected, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    g_autoptr(GBytes) found = save_in((View){bytes, size});
    if (found && expected && g_bytes_equal(found, expected))
        return true;
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                "%s has been changed by another run or program", path);
    return false;
}

/* The lock is on the folder, because each write makes a new file. */
bool save_files_replace(const char *path, GBytes *expected, GBytes *save, GError **error)
{
    g_autofree char *target = files_resolve(path);
    g_autofree char *folder = g_path_get_dirname(target);
    g_mkdir_with_parents(folder, S_IRWXU);
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    const bool is_written =
        is_as_expected(path, expected, error) && save_files_write(path, save, error);
    if (lock >= 0)
        close(lock);
    return is_written;
}
