/* Opens the assets of the pack that was booted with. */
#include "kernel/assets.h"

#include "engine/base/names.h"
#include "engine/base/owner.h"
#include "engine/draw/sheet.h"
#include "engine/text/typeface.h"
#include "engine/world/world.h"
#include "formats/pack_data.h"
#include "kernel/boot_pack.h"
#include "kernel/video/screen.h"
#include <string.h>
#include <tileboot/system.h>

static PaletteGroup group;

PaletteGroup assets_palette_group(void)
{
    return group;
}

void assets_restore_palette_group(PaletteGroup earlier)
{
    group = earlier;
}

static const PackAsset *asset_at(int index)
{
    return (const PackAsset *)pack_items(&boot_pack()->assets) + index;
}

static int asset_count(void)
{
    return (int)boot_pack()->assets.count;
}

/* "" for an asset that is private or of another kind. */
static const char *name_if_kind(const void *kind, int index)
{
    const PackAsset *asset = asset_at(index);
    const bool offered =
        asset->kind == *(const AssetKind *)kind && !(asset->flags & PACK_ASSET_PRIVATE);
    return offered ? pack_text(&asset->name) : "";
}

const char *asset_name(AssetKind kind, int index)
{
    for (int i = 0; i < asset_count(); i++) {
        const char *name = name_if_kind(&kind, i);
        if (*name != '\0' && !(asset_at(i)->flags & PACK_ASSET_REPEATED) && index-- == 0)
            return name;
    }
    return NULL;
}

/* Of an asset that is in several palette groups, the copy in the current one; else the first. */
static const PackAsset *find(AssetKind kind, const char *name)
{
    const int first = names_find(pack_kind(kind).noun, name, &kind, asset_count(), name_if_kind);
    for (int i = first; i < asset_count(); i++)
        if (asset_at(i)->palette == group.index && strcmp(name_if_kind(&kind, i), name) == 0)
            return asset_at(i);
    return asset_at(first);
}

static const Palette *current_palette(void)
{
    return (const Palette *)pack_items(&boot_pack()->palettes) + group.index;
}

const Palette *asset_choose_palette(AssetKind kind, const char *name)
{
    const PackAsset *asset = find(kind, name);
    if (!pack_kind(kind).has_palette)
        panic("the %s \"%s\" has no palette", pack_kind(kind).noun, name);
    group = (PaletteGroup){asset->palette, .game_sets_palette = true};
    screen_stay_faded();
    return current_palette();
}

/* Returns the asset's record, and selects its palette if it has one. */
static const void *use(const PackAsset *asset)
{
    if (pack_kind(asset->kind).has_palette &&
        !(group.game_sets_palette && asset->palette == group.index)) {
        group = (PaletteGroup){asset->palette, .game_sets_palette = false};
        screen_load_palette(current_palette());
    }
    return pack_items(&asset->record);
}

static const void *load(AssetKind kind, const char *name)
{
    return use(find(kind, name));
}

World *world_load(const char *name)
{
    const bool owns = owner_begin("world", name);
    World *world = world_open(boot_pack(), load(ASSET_WORLD, name));
    owner_end(owns);
    return world;
}

static const Sheet *load_sheet_as(const char *kind, const char *name)
{
    const bool owns = owner_begin(kind, name);
    const Sheet *sheet = sheet_open(load(ASSET_PICTURE, name));
    owner_end(owns);
    return sheet;
}

const Sheet *sheet_load(const char *name)
{
    return load_sheet_as("sheet", name);
}

const Sprite *sprite_load(const char *name)
{
    return &load_sheet_as("sprite", name)->whole;
}

Surface surface_borrow(const char *name)
{
    return sheet_surface(load(ASSET_PICTURE, name));
}

Surface surface_load(const char *name)
{
    const Surface original = surface_borrow(name);
    const bool owns = owner_begin("surface", name);
    const Surface copy = surface_copy(&original);
    owner_end(owns);
    return copy;
}

const Typeface *typeface_load(const char *name)
{
    const PackTypeface *record = load(ASSET_TYPEFACE, name);
    const bool has_colours = record->sheet != PACK_NONE;
    return typeface_open(record, has_colours ? sheet_open(use(asset_at(record->sheet))) : NULL);
}

const Sound *sound_load(const char *name)
{
    return load(ASSET_SOUND, name);
}

/* The first data file with this path, or if `in_any_folder` with this file name. NULL if none. */
static const PackData *find_file(const char *name, bool in_any_folder)
{
    for (int i = 0; i < asset_count(); i++) {
        if (asset_at(i)->kind != ASSET_DATA)
            continue;
        const PackData *data = pack_items(&asset_at(i)->record);
        const char *path = pack_text(&data->path);
        const char *slash = in_any_folder ? strrchr(path, '/') : NULL;
        if (strcmp(slash ? slash + 1 : path, name) == 0)
            return data;
    }
    return NULL;
}

const void *data_load(const char *name, size_t *size)
{
    const PackData *data = find_file(name, false);
    data = data ? data : find_file(name, true);
    data = data ? data : load(ASSET_DATA, name);
    if (size)
        *size = data->bytes.count - 1;
    return pack_items(&data->bytes);
}
