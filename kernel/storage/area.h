/* What the kernel knows of its save area, and the only code that writes to a disk. */
#pragma once

#include "drivers/storage/disk.h"
#include "formats/save.h"

typedef struct {
    SaveHeader header;
    SaveLabel labels[SAVE_SLOTS]; /* as loaded or last written, valid or not */
    bool is_known[SAVE_SLOTS];    /* not if the slot could not be loaded, or a write to it failed */
    int next_slot;                /* the one that does not hold the medium's last save */
    uint32_t next_sequence;
    bool fails_flush; /* the disk has failed to flush, so it is not asked again */
} SaveArea;

typedef enum {
    AREA_ABSENT,
    AREA_OTHER_SAVES, /* a copy of this image, which has been played apart from this one */
    AREA_FITS,
} AreaMatch;

typedef enum { WRITE_DONE, WRITE_NOT_BEGUN, WRITE_FAILED } WriteOutcome;

/* From what the boot loader read; whatever it could not is NULL. Copies the last save, if there is
 * one, to `latest`. False if the area is not known well enough ever to be written. */
bool area_open(SaveArea *area, const SaveHeader *header, const SaveSlot *const slots[SAVE_SLOTS],
               SaveSlot *latest);

AreaMatch area_match(const SaveArea *area, Disk *disk);

/* Whether two disks that both fit are one medium. It changes a byte of the older slot on the first,
 * looks for that on the other, and puts it back. */
bool area_is_shared(const SaveArea *area, Disk *disk, Disk *other);

/* Checks that the disk fits, seals `slot`, writes it over the older one, and reads it back. */
WriteOutcome area_write(SaveArea *area, Disk *disk, SaveSlot *slot);
