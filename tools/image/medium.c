#include "tools/image/medium.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/program.h"
#include "tools/host/progress.h"
#include "tools/host/workspace.h"
#include "tools/image/floppy.h"
#include "tools/image/saves.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>
#include <zlib.h>

enum {
    BOOT_SIGNATURE_OFFSET = 510,
    FAT_LABEL_OFFSET = 43,
    ISO_SIGNATURE_OFFSET = 0x8001,
    ISO_SECTOR_COUNT_OFFSET = 0x8050,
    ISO_SECTOR_BYTES = 2048,
};

/* Of Tileboot's own, so that no system mounts the partition or offers to format it. */
#define SAVE_PARTITION_TYPE "7B1E5A0C-54B0-4D07-9C53-6176657331A5"

/* Puts a file into the workspace. */
static void stage(const char *name, GBytes *bytes)
{
    g_autofree char *path = workspace_path(name);
    g_remove(path); /* GLib waits for the disk when it replaces a file */
    files_write(path, bytes);
}

static GBytes *read_grub_file(const char *name)
{
    g_autofree char *folder = files_in_sdk("grub");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return files_read(path);
}

static void stage_grub_file(const char *name, const char *source)
{
    g_autoptr(GBytes) bytes = read_grub_file(source);
    stage(name, bytes);
}

typedef struct {
    int level;
    size_t block_bytes; /* each block has its own codes */
} Compression;

static const Compression quick = {Z_BEST_SPEED, 1 << 20};
/* Art, maps and sound lie side by side in a pack, so short blocks make it about 2% smaller. */
static const Compression small = {Z_BEST_COMPRESSION, 1 << 14};
static const Compression balanced = {6, 1 << 14};

static bool compress_into(gzFile file, GBytes *bytes, size_t block_bytes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    for (size_t done = 0; done < size; done += block_bytes) {
        progress_show("compressing", (double)done / size);
        if (gzwrite(file, data + done, MIN(size - done, block_bytes)) == 0 ||
            gzflush(file, Z_PARTIAL_FLUSH) != Z_OK)
            return false;
    }
    progress_clear();
    return true;
}

static void stage_compressed(const char *name, GBytes *bytes, Compression compression)
{
    g_autofree char *path = workspace_path(name);
    g_autofree char *mode = g_strdup_printf("wb%d", compression.level);
    gzFile file = gzopen(path, mode);
    if (!file || !compress_into(file, bytes, compression.block_bytes) || gzclose(file) != Z_OK)
        fail("%s: %s", path, g_strerror(errno));
}

static void stage_boot_folder(const Payload *payload, Compression compression)
{
    g_autofree char *folder = workspace_path("root/boot");
    g_mkdir_with_parents(folder, ACCESSPERMS);

    char block[SETTINGS_BYTES];
    settings_write(&payload->settings, block);
    g_autoptr(GBytes) settings = g_bytes_new(block, sizeof block);

    stage_grub_file("root/boot/grub.cfg", "grub.cfg");
    stage("root/boot/settings", settings);
    stage_compressed("root/boot/kernel.gz", payload->kernel, compression);
    stage_compressed("root/boot/pack.gz", payload->pack, compression);
}

static void make_iso(const Payload *payload)
{
    /* Whoever asks for small saves wants a small download. */
    stage_boot_folder(payload, payload->small_saves ? balanced : quick);
    stage_grub_file("root/boot/cd.img", "cd.img");
    stage_grub_file("efi.img", "efi.img");
    stage_grub_file("mbr.img", "mbr.img");

    /* clang-format off */
    program_run((const char *[]){
        "xorriso", "-no_rc", "-as", "mkisofs", "-quiet", "-r", "-no-pad", "-V", "TILEBOOT",
        /* BIOS, from a CD and from a disk */
        "-b", "boot/cd.img", "-no-emul-boot", "-boot-load-size", "4", "-boot-info-table",
        "--grub2-boot-info", "--grub2-mbr", "mbr.img", "--protective-msdos-label",
        "--mbr-force-bootable", /* some BIOSes start only a disk with an active partition */
        /* UEFI, likewise. Its partition comes after the files, and the pack last among them, because a BIOS
         * that takes a stick for a floppy reads only the first 1.44 MB. */
        "-append_partition", "2", "0xef", "efi.img", "-appended_part_as_gpt",
        "-eltorito-alt-boot", "-e", "--interval:appended_partition_2:all::", "-no-emul-boot",
        "--sort-weight", "-1", "/boot/pack.gz",
        "-o", "image", "root",
        payload->has_saves ? "-append_partition" : NULL, "3", SAVE_PARTITION_TYPE, SAVE_AREA_PATH,
        NULL}, "xorriso");
    /* clang-format on */
}

static void make_floppy(const Payload *payload, GBytes *save_area)
{
    g_autoptr(GBytes) blank = read_grub_file("floppy.img");
    stage_boot_folder(payload, small);
    floppy_make(blank, g_bytes_get_data(payload->pack, NULL),
                save_area ? g_bytes_get_size(save_area) : 0);
}

GBytes *medium_make(Medium medium, const Payload *payload)
{
    g_autoptr(GBytes) save_area =
        payload->has_saves ? saves_blank_area(medium, payload->small_saves) : NULL;
    if (save_area)
        stage(SAVE_AREA_PATH, save_area);
    if (medium == MEDIUM_FLOPPY)
        make_floppy(payload, save_area);
    else
        make_iso(payload);
    g_autofree char *path = workspace_path("image");
    size_t size = 0;
    char *image = g_bytes_unref_to_data(files_read(path), &size);
    g_remove(path);
    if (save_area)
        saves_place_area(medium, image, size, save_area);
    return g_bytes_new_take(image, size);
}

static bool has_signature(int file, off_t offset, const char *signature)
{
    char found[16] = "";
    return pread(file, found, strlen(signature), offset) > 0 && g_str_equal(found, signature);
}

Medium medium_of_file(const char *path)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0)
        return MEDIUM_NONE;

    Medium medium = MEDIUM_NONE;
    if (has_signature(file, ISO_SIGNATURE_OFFSET, "CD001"))
        medium = MEDIUM_ISO;
    else if (has_signature(file, BOOT_SIGNATURE_OFFSET, "\x55\xAA") &&
             (lseek(file, 0, SEEK_END) == FLOPPY_BYTES ||
              has_signature(file, FAT_LABEL_OFFSET, "TILEBOOT")))
        medium = MEDIUM_FLOPPY;
    close(file);
    return medium;
}

size_t medium_whole_size(Medium medium, GBytes *image)
{
    if (medium == MEDIUM_FLOPPY)
        return FLOPPY_BYTES;
    const uint32_t *count = g_bytes_get_region(image, sizeof *count, ISO_SECTOR_COUNT_OFFSET, 1);
    return count ? (size_t)GUINT32_FROM_LE(*count) * ISO_SECTOR_BYTES : SIZE_MAX;
}
