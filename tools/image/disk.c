#include "tools/image/disk.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/workspace.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static void take_image(Disk *disk, GBytes *image, const char *name)
{
    disk->name = name;
    if (g_bytes_get_size(image) < medium_whole_size(disk->medium, image))
        fail("%s: this disk image is cut short, after %zu KB; copy or build it again", name,
             g_bytes_get_size(image) / 1024);
    disk->bytes = g_bytes_unref_to_data(image, &disk->size);
    disk->settings_block = settings_find(disk->bytes, disk->size, &disk->settings);
    disk->settings.overrides = "";
    if (!disk->settings_block)
        fail("%s: this disk image is not one of Tileboot's", name);
}

static Disk copy_finished_image(const ImageRequest *request, char *path, Medium medium)
{
    if (request->files[1])
        fail("%s: a finished image cannot be combined with other files", path);
    if (request->sound_quality)
        fail("%s: --sound-quality cannot change a finished image; give it when the image is built",
             path);
    if (request->colour_key)
        fail("%s: --colour-key cannot change a finished image; give it to 'build'", path);
    if (request->flat || request->palette || request->kernel || request->replay)
        fail("%s: --flat, --palette, --kernel and --replay cannot change a finished image; give "
             "them to 'build'",
             path);

    Disk disk = {.medium = medium, .report = "", .inputs = g_ptr_array_new()};
    g_ptr_array_add(disk.inputs, path);
    take_image(&disk, files_read(path), path);
    disk_add_boot_options(&disk, request->boot);
    return disk;
}

Disk disk_prepare(const ImageRequest *request)
{
    for (char **file = request->files; *file; file++) {
        const Medium medium = medium_of_file(*file);
        if (medium != MEDIUM_NONE)
            return copy_finished_image(request, *file, medium);
    }

    const Payload payload = payload_build(request);
    const Disk disk = disk_make(request, &payload);
    g_bytes_unref(payload.pack);
    return disk;
}

Disk disk_make(const ImageRequest *request, const Payload *payload)
{
    Disk disk = {
        .medium = MEDIUM_ISO,
        .replay_end = payload->replay_end,
        .report = payload->report->str,
        .kernel_path = payload_kernel_path(request, payload->settings.kernel),
        .id = payload->id,
        .inputs = payload->inputs,
    };
    take_image(&disk, medium_make(disk.medium, payload), "the new image");
    return disk;
}

Disk disk_copy(const Disk *disk)
{
    Disk copy = *disk;
    copy.bytes = g_memdup2(disk->bytes, disk->size);
    copy.settings_block = copy.bytes + (disk->settings_block - disk->bytes);
    return copy;
}

void disk_add_boot_options(Disk *disk, const char *options)
{
    Settings *settings = &disk->settings;
    Options parsed = options_default;
    parsed.size = settings->size;
    parsed.hold = settings->hold;
    settings_parse_boot_options(&parsed, options);
    if (parsed.keymap[0])
        fail("--boot: keymap cannot be added to a finished image; give it to 'build'");
    settings->size = parsed.size;
    settings->hold = parsed.hold;
    settings->overrides = g_strjoin(" ", settings->overrides, options, NULL);
}

void disk_save(Disk *disk, size_t least_size)
{
    settings_write(&disk->settings, disk->settings_block);
    g_autofree char *path = workspace_path(DISK_FILE);
    g_autofree char *bytes = g_steal_pointer(&disk->bytes);
    FILE *file = fopen(path, g_file_test(path, G_FILE_TEST_EXISTS) ? "r+e" : "we");
    if (!file || fwrite(bytes, 1, disk->size, file) != disk->size || fclose(file) != 0 ||
        truncate(path, (off_t)MAX(disk->size, least_size)) != 0)
        fail("%s: %s", path, g_strerror(errno));
}
