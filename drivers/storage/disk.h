/* drivers/storage reads and writes disks: through the BIOS (bios_disk.h), or as USB mass storage
 * (usb_disk.h). This header is what the driver of any disk offers: sectors, by number. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { DISK_SECTOR_SIZE = 512 };

/* Each call returns within a bounded time, and false if the disk failed or has gone.
 *
 * A driver never tries a write again, because the failure may mean that the medium was changed. */
typedef struct Disk {
    bool (*read)(struct Disk *disk, uint32_t first, uint32_t count, void *sectors);
    bool (*write)(struct Disk *disk, uint32_t first, uint32_t count, const void *sectors);
    bool (*flush)(struct Disk *disk); /* empties its write cache, if it has one */
    bool is_locked;                   /* the last write failed for that reason */
    const void *device;               /* the same for the units of one USB device */
    int misses;                       /* the kernel's own count, which starts at 0 */
} Disk;
