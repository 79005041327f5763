/* A floppy that is read once, in order: its files lie end to end, and GRUB is told where. */
#pragma once

#include "formats/pack.h"
#include <glib.h>

/* In the workspace. */
#define SAVE_AREA_PATH "saves"

enum { SECTOR_BYTES = 512, FLOPPY_BYTES = 2880 * SECTOR_BYTES };

/* Where in a finished floppy the FAT has the entry of that sector, to the nearest byte after. */
size_t floppy_fat_entry_offset(const char *image, uint32_t sector);

/* Makes the workspace's "image" from the SDK's `blank` floppy and the workspace's "root/boot", and
 * SAVE_AREA_PATH if `save_area_bytes` is not 0.
 * Fails, saying by how much and what in the pack is largest, if the files do not fit. */
void floppy_make(GBytes *blank, const Pack *pack, size_t save_area_bytes);
