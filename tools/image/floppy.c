#include "tools/image/floppy.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"
#include "tools/host/program.h"
#include "tools/host/workspace.h"
#include "tools/image/largest.h"
#include "tools/image/settings.h"

#include <stdbool.h>
#include <stdint.h>

/* The start of a FAT boot sector. */
typedef struct __attribute__((packed)) {
    uint8_t jump[3], maker[8];
    uint16_t sector_bytes;
    uint8_t cluster_sectors;
    uint16_t reserved_sectors;
    uint8_t table_count;
    uint16_t root_entries, sectors;
    uint8_t media;
    uint16_t table_sectors;
} FatHeader;

enum { FAT_ENTRY_BYTES = 32, BOOT_FOLDER_SECTORS = 1, GZIP_TRAILER_BYTES = 8 };

/* GRUB reads aligned blocks of this many sectors. */
enum { GRUB_BLOCK_SECTORS = 64 };

/* The files, in the order in which GRUB reads them:
 *
 *     | blocks | grub.cfg | settings | kernel.gz | saves | gap  T | pack.gz |
 *                                                               ^ the start of a block
 *
 * `blocks` is an environment block that lists the others' sectors. GRUB reads a gzip file's trailer
 * before the rest, so a sector with a copy of it is listed as the file's last, and the head need
 * not go there and back. The kernel's copy ends `blocks`, and the pack's, T, ends `gap`. GRUB's
 * cache is emptied before the pack is loaded, and the gap keeps it from reading a block twice. */
#define BLOCKS_PATH   "root/boot/blocks"
#define SCRIPT_PATH   "root/boot/grub.cfg"
#define SETTINGS_PATH "root/boot/settings"
#define KERNEL_PATH   "root/boot/kernel.gz"
#define GAP_PATH      "root/boot/gap"
#define PACK_PATH     "root/boot/pack.gz"
enum { BLOCKS_SECTORS = 2 };

static size_t whole_sectors(size_t bytes)
{
    return (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
}

static size_t first_free_sector(const FatHeader *blank)
{
    return blank->reserved_sectors + blank->table_count * blank->table_sectors +
           whole_sectors(blank->root_entries * FAT_ENTRY_BYTES) + BOOT_FOLDER_SECTORS;
}

static GBytes *read_staged(const char *name)
{
    g_autofree char *path = workspace_path(name);
    return files_read(path);
}

static size_t staged_sectors(const char *name)
{
    g_autoptr(GBytes) bytes = read_staged(name);
    return whole_sectors(g_bytes_get_size(bytes));
}

/* Writes a file that starts with `text`, and ends with the trailer of the gzip file `compressed`.
 */
static void stage_with_trailer(const char *name, size_t sectors, const char *text,
                               const char *compressed)
{
    g_autoptr(GBytes) gzip = read_staged(compressed);
    size_t gzip_size = 0;
    const char *gzip_data = g_bytes_get_data(gzip, &gzip_size);

    const size_t size = sectors * SECTOR_BYTES;
    char *data = g_strnfill(size, '#');
    memcpy(data, text, strlen(text)); /* NOLINT(bugprone-not-null-terminated-result) */
    memcpy(data + size - GZIP_TRAILER_BYTES, gzip_data + gzip_size - GZIP_TRAILER_BYTES,
           GZIP_TRAILER_BYTES);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    g_autofree char *path = workspace_path(name);
    files_write(path, bytes);
}

/* Writes `blocks` and `gap`. Fails if the files do not fit. */
static void lay_out(const FatHeader *blank, const Pack *pack, size_t save_area_bytes)
{
    const size_t blocks = first_free_sector(blank), script = blocks + BLOCKS_SECTORS;
    const size_t settings = script + staged_sectors(SCRIPT_PATH);
    const size_t kernel = settings + staged_sectors(SETTINGS_PATH);
    const size_t saves = kernel + staged_sectors(KERNEL_PATH);
    const size_t gap = saves + whole_sectors(save_area_bytes);
    const size_t pack_sectors = staged_sectors(PACK_PATH);

    const size_t needed = gap + 1 + pack_sectors - blocks, room = blank->sectors - blocks;
    if (needed > room)
        fail("too much for a floppy, by %zu KB: compressed it takes %zu KB, and there is room for "
             "%zu KB.%s An .iso has no such limit",
             (needed - room + 1) / 2, (needed + 1) / 2, room / 2, largest_assets(pack));

    /* On a floppy that is too full for the padding, one block is read twice. */
    const size_t padding = -gap % GRUB_BLOCK_SECTORS;
    const size_t trailer = needed + padding <= room ? gap + padding : gap;

    g_autofree char *list = g_strdup_printf(
        GRUB_ENVIRONMENT_OPENING "script_file=%zu+%zu\nsettings_file=%zu+%zu\n"
                                 "kernel_file=%zu+%zu,%zu+1\npack_file=%zu+%zu,%zu+1\n",
        script, settings - script, settings, kernel - settings, kernel, saves - kernel, script - 1,
        trailer + 1, pack_sectors, trailer);
    stage_with_trailer(BLOCKS_PATH, BLOCKS_SECTORS, list, KERNEL_PATH);
    stage_with_trailer(GAP_PATH, trailer + 1 - gap, "", PACK_PATH);
}

void floppy_make(GBytes *blank, const Pack *pack, size_t save_area_bytes)
{
    lay_out(g_bytes_get_data(blank, NULL), pack, save_area_bytes);
    g_autofree char *path = workspace_path("image");
    files_write(path, blank);

    /* mcopy gives each file the first sectors that are free. */
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, "mcopy", "-i", "image", BLOCKS_PATH, SCRIPT_PATH,
                            SETTINGS_PATH, KERNEL_PATH, NULL);
    if (save_area_bytes > 0)
        g_strv_builder_add(command, SAVE_AREA_PATH);
    g_strv_builder_add_many(command, GAP_PATH, PACK_PATH, "::boot", NULL);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    program_run((const char *const *)argv, "mtools");

    /* No system moves such a file, or deletes it unasked. */
    if (save_area_bytes > 0)
        program_run((const char *[]){"mattrib", "-i", "image", "+r", "+s", "::boot/saves", NULL},
                    "mtools");
}

/* Each cluster is one sector and has 12 bits. /boot has the first, whose number is 2. */
size_t floppy_fat_entry_offset(const char *image, uint32_t sector)
{
    const FatHeader *header = (const FatHeader *)image;
    const size_t cluster = 2 + BOOT_FOLDER_SECTORS + sector - first_free_sector(header);
    return (size_t)header->reserved_sectors * SECTOR_BYTES + (cluster * 3 + 1) / 2;
}
