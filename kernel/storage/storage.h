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

/* A disk may report a write as done while it is still in its cache. So after a note, the wait lasts
 * until the disk has had time to empty that, and the power can go. */
void storage_note_write(void);
void storage_await_disk(void);

#define STORAGE_START(order) OPTIONAL(storage, order)
