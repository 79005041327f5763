#include "formats/save.h"

#include <string.h>

_Static_assert(sizeof(SaveSlot) == SAVE_SLOT_SIZE && offsetof(SaveHeader, game) == 52,
               "a stored format");
_Static_assert(sizeof(SaveHeader) <= SAVE_SECTOR_SIZE, "GRUB loads one sector");

/* The same as zlib's, which the kernel does not have. */
static uint32_t checksum_of(const void *start, const void *end)
{
    const uint32_t polynomial = 0xEDB88320;
    uint32_t sum = UINT32_MAX;
    for (const uint8_t *byte = start; byte < (const uint8_t *)end; byte++) {
        sum ^= *byte;
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (polynomial & -(sum & 1));
    }
    return ~sum;
}

static uint32_t slot_checksum(const SaveSlot *slot)
{
    return checksum_of(&slot->label.sequence, slot->data + slot->label.size);
}

void save_header_seal(SaveHeader *header)
{
    memcpy(header->magic, SAVE_HEADER_MAGIC, sizeof header->magic);
    header->version = SAVE_VERSION;
    header->checksum = checksum_of(header, &header->checksum);
}

void save_slot_seal(SaveSlot *slot)
{
    memcpy(slot->label.magic, SAVE_SLOT_MAGIC, sizeof slot->label.magic);
    slot->label.checksum = slot_checksum(slot);
}

bool save_header_is_valid(const SaveHeader *header)
{
    return memcmp(header->magic, SAVE_HEADER_MAGIC, sizeof header->magic) == 0 &&
           header->version == SAVE_VERSION &&
           header->checksum == checksum_of(header, &header->checksum) &&
           header->slots[0] > header->address &&
           header->slots[1] >= (uint64_t)header->slots[0] + SAVE_SLOT_SECTORS &&
           header->slots[1] <= UINT32_MAX - SAVE_SLOT_SECTORS;
}

bool save_slot_is_valid(const SaveSlot *slot)
{
    return slot && memcmp(slot->label.magic, SAVE_SLOT_MAGIC, sizeof slot->label.magic) == 0 &&
           slot->label.size <= SAVE_SIZE_MAX && slot->label.checksum == slot_checksum(slot);
}

int save_newest_slot(const SaveSlot *const slots[SAVE_SLOTS])
{
    if (!save_slot_is_valid(slots[1]))
        return save_slot_is_valid(slots[0]) ? 0 : -1;
    if (!save_slot_is_valid(slots[0]))
        return 1;
    return (int32_t)(slots[1]->label.sequence - slots[0]->label.sequence) > 0;
}
