/* The table of the kinds of asset. It is a switch so that a kind without a row does not compile. */
#include "formats/check_lists.h"
#include "formats/pack_data.h"
#include "formats/pack_sound.h"
#include "formats/pack_typeface.h"

#define KIND(noun, record, check, has_palette)                                                     \
    (PackKind)                                                                                     \
    {                                                                                              \
        noun, "a " noun " in it is wrong", sizeof(record), check, has_palette                      \
    }

static bool pack_data_is_valid(const Pack *pack, const void *record)
{
    const PackData *data = record;
    return is_text(pack, &data->path) && data->bytes.count > 0 && is_text(pack, &data->bytes);
}

PackKind pack_kind(AssetKind kind)
{
    switch (kind) {
    case ASSET_WORLD:
        return KIND("map", PackWorld, pack_world_is_valid, true);
    case ASSET_PICTURE:
        return KIND("picture", PackPicture, pack_picture_is_valid, true);
    case ASSET_SOUND:
        return KIND("sound", PackSound, pack_sound_is_valid, false);
    case ASSET_TYPEFACE:
        return KIND("font", PackTypeface, pack_typeface_is_valid, false);
    case ASSET_DATA:
        return KIND("data file", PackData, pack_data_is_valid, false);
    }
    return (PackKind){0};
}
