/* What the checks of every kind of asset are made of. Only those checks include this. */
#pragma once

#include "formats/pack.h"

/* Whether a list of `type` lies within the pack. */
#define HOLDS(pack, list, type) holds(pack, list, sizeof(type), _Alignof(type))

static inline bool holds(const Pack *pack, const PackList *list, size_t item_size, size_t alignment)
{
    const int64_t start = ((const char *)list - (const char *)pack) + (int64_t)list->offset;
    return start >= 0 && ((size_t)start & (alignment - 1)) == 0 &&
           (uint64_t)start + (uint64_t)list->count * item_size <= pack->size;
}

static inline bool within(int64_t value, int64_t lowest, int64_t highest)
{
    return value >= lowest && value <= highest;
}

static inline bool is_size(int32_t width, int32_t height, int32_t least, int32_t most)
{
    return within(width, least, most) && within(height, least, most);
}

static inline bool is_text(const Pack *pack, const PackList *list)
{
    return HOLDS(pack, list, char) &&
           (list->count == 0 || pack_text(list)[list->count - 1] == '\0');
}

/* A record's check may need the record that lists it. */
typedef bool Check(const Pack *pack, const void *item, const void *owner);

#define ALL(pack, list, type, check, owner)                                                        \
    (HOLDS(pack, list, type) && all(pack, list, sizeof(type), check, owner))

static inline bool all(const Pack *pack, const PackList *list, size_t item_size, Check *check,
                       const void *owner)
{
    const char *items = pack_items(list);
    for (uint32_t i = 0; i < list->count; i++)
        if (!check(pack, items + i * item_size, owner))
            return false;
    return true;
}

static inline bool is_timing(const Pack *pack, const void *item, const void *owner)
{
    const PackList *list = item;
    (void)owner;
    if (list->count == 0 || !HOLDS(pack, list, uint32_t))
        return false;
    const uint32_t *ends = pack_items(list);
    for (uint32_t i = 0; i < list->count; i++)
        if (ends[i] <= (i > 0 ? ends[i - 1] : 0))
            return false;
    return true;
}

static inline bool is_soft_alpha(const Pack *pack, const PackSoftAlpha *soft_alpha,
                                 int64_t pixel_count)
{
    if (soft_alpha->pixels.count != pixel_count || !HOLDS(pack, &soft_alpha->pixels, uint8_t) ||
        !HOLDS(pack, &soft_alpha->table, uint8_t))
        return false;
    const uint8_t *blend_indices = pack_items(&soft_alpha->pixels);
    const uint32_t rows = soft_alpha->table.count / PALETTE_SIZE;
    for (uint32_t i = 0; i < soft_alpha->pixels.count; i++)
        if (blend_indices[i] >= rows)
            return false;
    return true;
}

/* Whether asset number `sheet` is a picture with that frame. */
static inline bool is_sheet_frame(const Pack *pack, int32_t sheet, uint32_t frame)
{
    if ((uint32_t)sheet >= pack->assets.count)
        return false;
    const PackAsset *asset = (const PackAsset *)pack_items(&pack->assets) + sheet;
    const PackPicture *picture = pack_items(&asset->record);
    return asset->kind == ASSET_PICTURE && frame < picture->frames.count;
}

/* Each takes an asset's record, which is known to lie within the pack. */
bool pack_world_is_valid(const Pack *pack, const void *record);
bool pack_picture_is_valid(const Pack *pack, const void *record);
bool pack_typeface_is_valid(const Pack *pack, const void *record);
bool pack_sound_is_valid(const Pack *pack, const void *record);
