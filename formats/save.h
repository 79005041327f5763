/* The save area of a boot medium: a header that is never written again, and two slots that are
 * written in turn. This is a stored format, described in docs/saves.md. Numbers are little-endian.
 */
#pragma once

#include <stdint.h>
#include <tileboot/save.h>

#define SAVE_HEADER_MAGIC "Tileboot saves\n"
#define SAVE_SLOT_MAGIC   "TBSV"

enum { SAVE_VERSION = 1, SAVE_SECTOR_SIZE = 512, SAVE_SLOTS = 2, SAVE_SLOT_SECTORS = 65 };
enum { SAVE_SLOT_SIZE = SAVE_SLOT_SECTORS * SAVE_SECTOR_SIZE };

enum { SAVE_ID_MAX = 63, SAVE_LANDMARKS = 5, SAVE_LANDMARK_MAX = 64 };

/* Some bytes of one sector, which say that the area's sectors are taken. A header can outlast a new
 * partition table or file system, but these do not. */
typedef struct {
    uint32_t sector;
    uint16_t offset, size; /* 0 bytes if it is not needed */
    uint8_t bytes[SAVE_LANDMARK_MAX];
} SaveLandmark;

/* The start of the area's first sector. Addresses count sectors from the start of the medium. */
typedef struct {
    char magic[sizeof SAVE_HEADER_MAGIC];
    uint32_t version;
    uint32_t address; /* its own */
    uint32_t slots[SAVE_SLOTS];
    uint32_t image[4]; /* chosen at random when the image is built */
    uint32_t checksum; /* CRC-32 of all the above */

    /* The rest is 0 in the images of 0.2.0. */
    char game[SAVE_ID_MAX + 1]; /* whose saves these are */
    SaveLandmark landmarks[SAVE_LANDMARKS];
    uint32_t has_keeper; /* only in the copy that `run` boots: see SERIAL_KEEP */
} SaveHeader;

typedef struct {
    char magic[sizeof SAVE_SLOT_MAGIC - 1];
    uint32_t checksum; /* CRC-32 of the rest of the label, and `size` bytes of data */
    uint32_t sequence; /* one more than the other slot's, when it was written */
    uint32_t size;
} SaveLabel;

typedef struct {
    SaveLabel label;
    uint8_t data[SAVE_SLOT_SIZE - sizeof(SaveLabel)];
} SaveSlot;

/* Each fills in the magic and the checksum, and for a header the version, to suit the rest. */
void save_header_seal(SaveHeader *header);
void save_slot_seal(SaveSlot *slot);

bool save_header_is_valid(const SaveHeader *header);

/* It may be NULL. */
bool save_slot_is_valid(const SaveSlot *slot);

/* The index of the valid slot that was written last, or -1. Either may be NULL. */
int save_newest_slot(const SaveSlot *const slots[SAVE_SLOTS]);
