#include "tools/image/saves.h"

#include "tools/host/failure.h"
#include "tools/image/floppy.h"

/* A stick that loses power may lose a whole erase block, so no slot shares one with anything. */
enum { ERASE_BLOCK_SECTORS = 4 * 1024 * 1024 / SAVE_SECTOR_SIZE };
enum { SMALL_GAP_SECTORS = 64 * 1024 / SAVE_SECTOR_SIZE };

enum { UNUSED_BYTE = 0xF6 }; /* as on a floppy that has just been formatted */

/* In bytes from the start of an image, or of an entry in a partition table. */
enum { MBR_TABLE = 446, MBR_TABLE_BYTES = 64, MBR_TYPE_AT = 4, VOLUME_DESCRIPTOR = 0x8000 };
enum { GPT_HEADER = 512, GPT_ENTRIES = 1024, GPT_ENTRY_BYTES = 128 };
enum { GPT_TYPE_BYTES = 16, GPT_RANGE_AT = 32, GPT_RANGE_BYTES = 16 };

GBytes *saves_blank_area(Medium medium, bool is_small)
{
    const uint32_t gap = medium != MEDIUM_ISO ? 0
                         : is_small           ? SMALL_GAP_SECTORS
                                              : ERASE_BLOCK_SECTORS;
    const uint32_t first = 1 + gap, second = first + SAVE_SLOT_SECTORS + gap;
    const size_t size = (size_t)(second + SAVE_SLOT_SECTORS) * SAVE_SECTOR_SIZE;
    SaveHeader *header = g_malloc0(size);
    *header = (SaveHeader){.slots = {first, second}};
    for (size_t i = 0; i < G_N_ELEMENTS(header->image); i++)
        header->image[i] = g_random_int();
    save_header_seal(header);
    saves_set(header, NULL);
    return g_bytes_new_take(header, size);
}

/* As many of those bytes as lie in one sector. */
static SaveLandmark landmark_at(const char *image, size_t place, size_t size)
{
    const size_t offset = place % SAVE_SECTOR_SIZE;
    SaveLandmark landmark = {.sector = place / SAVE_SECTOR_SIZE,
                             .offset = offset,
                             .size = MIN(size, SAVE_SECTOR_SIZE - offset)};
    memcpy(landmark.bytes, image + place, landmark.size);
    return landmark;
}

/* These leave out what changes when a partition is added in the rest of a stick. */
static void mark_iso(const char *image, SaveHeader *header)
{
    const uint64_t first_sector = GUINT64_TO_LE(header->address);
    size_t entry = GPT_ENTRIES;
    while (memcmp(image + entry + GPT_RANGE_AT, &first_sector, sizeof first_sector) != 0) {
        entry += GPT_ENTRY_BYTES;
        g_assert(entry < VOLUME_DESCRIPTOR);
    }
    const SaveLandmark landmarks[] = {
        landmark_at(image, MBR_TABLE + MBR_TYPE_AT, 1),
        landmark_at(image, GPT_HEADER, strlen("EFI PART")),
        landmark_at(image, entry, GPT_TYPE_BYTES),
        landmark_at(image, entry + GPT_RANGE_AT, GPT_RANGE_BYTES),
        landmark_at(image, VOLUME_DESCRIPTOR, SAVE_LANDMARK_MAX),
    };
    memcpy(header->landmarks, landmarks, sizeof landmarks);
}

/* The image has no partition table, but a stick with the image on it could be given one. */
static void mark_floppy(const char *image, SaveHeader *header)
{
    header->landmarks[0] = landmark_at(image, MBR_TABLE, MBR_TABLE_BYTES);
    header->landmarks[1] =
        landmark_at(image, floppy_fat_entry_offset(image, header->address), SAVE_LANDMARK_MAX);
}

void saves_place_area(Medium medium, char *image, size_t size, GBytes *blank)
{
    SaveHeader *header = memmem(image, size, g_bytes_get_data(blank, NULL), sizeof *header);
    Settings settings;
    char *block = settings_find(image, size, &settings);
    g_assert(header && block && ((char *)header - image) % SAVE_SECTOR_SIZE == 0);

    header->address = (uint32_t)(((char *)header - image) / SAVE_SECTOR_SIZE);
    for (int i = 0; i < SAVE_SLOTS; i++)
        header->slots[i] += header->address;
    save_header_seal(header);
    (medium == MEDIUM_ISO ? mark_iso : mark_floppy)(image, header);

    settings.overrides = "";
    settings.save_header = header->address;
    memcpy(settings.save_slots, header->slots, sizeof header->slots);
    settings_write(&settings, block);
}

SaveHeader *saves_find_area(const char *image, size_t size, const char *name)
{
    Settings settings;
    if (!settings_find((char *)image, size, &settings) || settings.save_header == 0)
        return NULL;
    const size_t sectors = size / SAVE_SECTOR_SIZE;
    if (settings.save_header >= sectors ||
        settings.save_slots[1] + (size_t)SAVE_SLOT_SECTORS > sectors)
        fail("%s: this disk image is cut short, in its save area", name);

    SaveHeader *header = (SaveHeader *)(image + (size_t)settings.save_header * SAVE_SECTOR_SIZE);
    if (memcmp(header->magic, SAVE_HEADER_MAGIC, sizeof header->magic) == 0 &&
        header->version > SAVE_VERSION)
        fail("%s: its saves are in format %u, which needs a newer Tileboot", name, header->version);
    if (!save_header_is_valid(header) || header->address != settings.save_header ||
        memcmp(header->slots, settings.save_slots, sizeof header->slots) != 0)
        fail("%s: its save area is damaged, so the image is left alone", name);
    return header;
}

static SaveSlot *slot_of(const SaveHeader *area, int index)
{
    const size_t sectors = area->slots[index] - area->address;
    return (SaveSlot *)((const char *)area + sectors * SAVE_SECTOR_SIZE);
}

GBytes *saves_get(const SaveHeader *area)
{
    const SaveSlot *const slots[] = {slot_of(area, 0), slot_of(area, 1)};
    const int newest = save_newest_slot(slots);
    return newest < 0 ? NULL : g_bytes_new(slots[newest]->data, slots[newest]->label.size);
}

size_t saves_fill_slot(SaveSlot *slot, GBytes *save)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(save, &size);
    slot->label = (SaveLabel){.sequence = 1, .size = (uint32_t)size};
    if (size > 0)
        memcpy(slot->data, data, size);
    save_slot_seal(slot);
    return sizeof slot->label + size;
}

void saves_set(SaveHeader *area, GBytes *save)
{
    for (int i = 0; i < SAVE_SLOTS; i++)
        memset(slot_of(area, i), UNUSED_BYTE, sizeof(SaveSlot));
    if (save)
        saves_fill_slot(slot_of(area, 0), save);
}

bool saves_is_valid_id(const char *id)
{
    const size_t length = strspn(id, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.");
    return length > 0 && length <= SAVE_ID_MAX && id[length] == '\0';
}
