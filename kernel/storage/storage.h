/* kernel/storage keeps a game's save (save.c) in the save area (area.h) of the boot medium
 * (medium.h). The boot loader reads the area, so only writing needs a driver.
 *
 * A game links all that only if it uses <tileboot/save.h>, so its start is OPTIONAL(). */
#pragma once

#include "boot/info.h"
#include "drivers/drivers.h"
#include "kernel/memory/optional.h"

typedef void StorageStart(const BootInfo *boot, const Services *services);

/* Call between memory_init() and paging_init(): it reads the boot loader's modules, which count as
 * free memory, and the BIOS's data in page 0. */
StorageStart storage_init;

#define STORAGE_START(order) OPTIONAL(storage, order)
