#include "kernel/storage/area.h"

#include <string.h>

enum { SECTORS_COMPARED_AT_ONCE = 18 }; /* a floppy's track */

_Static_assert((int)SAVE_SECTOR_SIZE == (int)DISK_SECTOR_SIZE, "addresses are a disk's");

bool area_open(SaveArea *area, const SaveHeader *header, const SaveSlot *const slots[SAVE_SLOTS],
               SaveSlot *latest)
{
    if (!header || !save_header_is_valid(header))
        return false;
    *area = (SaveArea){.header = *header, .next_sequence = 1};
    for (int i = 0; i < SAVE_SLOTS; i++) {
        area->is_known[i] = slots[i] != NULL;
        if (slots[i])
            area->labels[i] = slots[i]->label;
    }

    /* A slot that could not be loaded is replaced first, lest it outrank a later save. */
    const int newest = save_newest_slot(slots);
    area->next_slot = newest >= 0 ? !newest : !slots[1];
    if (newest >= 0) {
        area->next_sequence = slots[newest]->label.sequence + 1;
        memcpy(latest, slots[newest], sizeof latest->label + slots[newest]->label.size);
    }
    return slots[0] || slots[1];
}

/* Whether the disk has these bytes, from the start of that sector. */
static bool holds(Disk *disk, uint32_t sector, const void *bytes, size_t size)
{
    uint8_t found[SECTORS_COMPARED_AT_ONCE * DISK_SECTOR_SIZE];
    for (size_t done = 0; done < size; done += sizeof found) {
        const size_t part = size - done < sizeof found ? size - done : sizeof found;
        const uint32_t count = (part + DISK_SECTOR_SIZE - 1) / DISK_SECTOR_SIZE;
        if (!disk->read(disk, sector + done / DISK_SECTOR_SIZE, count, found) ||
            memcmp(found, (const uint8_t *)bytes + done, part) != 0)
            return false;
    }
    return true;
}

static bool has_landmark(Disk *disk, const SaveLandmark *landmark)
{
    uint8_t found[DISK_SECTOR_SIZE];
    return landmark->size <= sizeof landmark->bytes &&
           landmark->offset + landmark->size <= DISK_SECTOR_SIZE &&
           disk->read(disk, landmark->sector, 1, found) &&
           memcmp(found + landmark->offset, landmark->bytes, landmark->size) == 0;
}

/* The header comes last, because no other medium has it, and a floppy may be changed at any time.
 * Unused slots look like any floppy that has just been formatted. */
AreaMatch area_match(const SaveArea *area, Disk *disk)
{
    const SaveHeader *header = &area->header;
    for (int i = 0; i < SAVE_LANDMARKS; i++)
        if (header->landmarks[i].size > 0 && !has_landmark(disk, &header->landmarks[i]))
            return AREA_ABSENT;
    AreaMatch match = AREA_FITS;
    for (int i = 0; i < SAVE_SLOTS; i++)
        if (area->is_known[i] &&
            !holds(disk, header->slots[i], &area->labels[i], sizeof area->labels[i]))
            match = AREA_OTHER_SAVES;
    return holds(disk, header->address, header, sizeof *header) ? match : AREA_ABSENT;
}

/* No save reaches the last byte of a slot. */
bool area_is_shared(const SaveArea *area, Disk *disk, Disk *other)
{
    const uint32_t last = area->header.slots[area->next_slot] + SAVE_SLOT_SECTORS - 1;
    uint8_t sector[DISK_SECTOR_SIZE], *mark = &sector[DISK_SECTOR_SIZE - 1];
    if (!disk->read(disk, last, 1, sector) || !holds(other, last, sector, sizeof sector) ||
        area_match(area, disk) != AREA_FITS)
        return false;
    *mark ^= 1;
    if (!disk->write(disk, last, 1, sector))
        return false;
    const bool is_shared = holds(other, last, sector, sizeof sector);
    *mark ^= 1;
    return disk->write(disk, last, 1, sector) && is_shared;
}

/* A floppy's sector that was cut off in mid-write cannot be read until it is written again, and the
 * boot loader takes a slot whole or not at all. */
static uint32_t sectors_to_write(const SaveArea *area, const SaveSlot *slot)
{
    if (!area->is_known[area->next_slot])
        return SAVE_SLOT_SECTORS;
    return (sizeof slot->label + slot->label.size + DISK_SECTOR_SIZE - 1) / DISK_SECTOR_SIZE;
}

WriteOutcome area_write(SaveArea *area, Disk *disk, SaveSlot *slot)
{
    const int index = area->next_slot;
    const uint32_t first = area->header.slots[index], count = sectors_to_write(area, slot);
    slot->label.sequence = area->next_sequence;
    save_slot_seal(slot);
    if (area_match(area, disk) != AREA_FITS)
        return WRITE_NOT_BEGUN;

    area->is_known[index] = false;
    if (!disk->write(disk, first, count, slot))
        return WRITE_FAILED;

    /* A stick may refuse to flush, or hang until it is reset, and yet have stored everything. */
    area->fails_flush = area->fails_flush || !disk->flush(disk);
    if (!holds(disk, first, slot, count * DISK_SECTOR_SIZE))
        return WRITE_FAILED;
    area->is_known[index] = true;
    area->labels[index] = slot->label;
    area->next_slot = !index;
    area->next_sequence++;
    return WRITE_DONE;
}
