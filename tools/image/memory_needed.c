#include "tools/image/memory_needed.h"

#include "engine/audio/mixer.h"
#include "engine/world/pack_memory.h"
#include "formats/options.h"
#include "tools/host/files.h"
#include "tools/image/largest.h"

#include <glib.h>

enum {
    KB = 1024,
    PAGE_BYTES = 4 * KB,    /* the back buffer starts on a page */
    SCENE_BYTES = 256 * KB, /* an allowance for what a scene allocates besides its assets */
    BLOCK_BYTES = 128 * KB, /* and for the largest single block of that */
    LOW_BYTES = 572 * KB,   /* what the kernel takes of the first 640 KB: see drivers/pc/bios.h */
};

/* These were measured, with SeaBIOS and with GRUB 2.06 and 2.12. */
enum {
    ACPI_BYTES = 128 * KB,        /* a BIOS's tables, at the top of the memory */
    GRUB_EXPANSION = 3,           /* GRUB's code in memory, against its compressed file */
    GRUB_WORK_BYTES = 320 * KB,   /* its buffers, and the gaps that its allocator leaves */
    GRUB_CACHED_BYTES = 128 * KB, /* besides the kernel: folders, the script and the saves */
};

/* GRUB loads the save area's header and slots each in whole pages. */
enum { SAVE_MODULE_BYTES = (1 + SAVE_SLOTS * (SAVE_SLOT_SIZE / PAGE_BYTES + 1)) * PAGE_BYTES };

/* A private picture is counted with its world. The viewer need only open one that has frames. */
static bool is_opened(const PackAsset *picture, bool for_game)
{
    const PackPicture *record = pack_items(&picture->record);
    return !(picture->flags & PACK_ASSET_PRIVATE) && (for_game || record->frames.count > 1);
}

static size_t opened_bytes(const Pack *pack, const PackAsset *asset, Size screen, bool for_game)
{
    const bool is_left_shut = asset->kind == ASSET_PICTURE
                                  ? !is_opened(asset, for_game)
                                  : asset->kind == ASSET_TYPEFACE && !for_game;
    return is_left_shut ? 0 : pack_memory_needed(pack, asset, screen.width, screen.height);
}

size_t memory_needed_by_asset(const Payload *payload, uint32_t index)
{
    const Pack *pack = g_bytes_get_data(payload->pack, NULL);
    const PackAsset *assets = pack_items(&pack->assets);
    return largest_packed_bytes(pack, index) +
           opened_bytes(pack, &assets[index], payload->settings.size,
                        payload->settings.kernel != KERNEL_VIEWER);
}

static size_t palette_group_bytes(const Pack *pack, uint32_t palette, Size screen, bool for_game)
{
    const PackAsset *assets = pack_items(&pack->assets);
    size_t largest_world = 0, pictures = 0;
    for (const PackAsset *asset = assets; asset < assets + pack->assets.count; asset++) {
        if (asset->palette != palette)
            continue;
        const size_t bytes = opened_bytes(pack, asset, screen, for_game);
        if (asset->kind == ASSET_WORLD)
            largest_world = MAX(largest_world, bytes);
        else
            pictures += bytes;
    }
    return largest_world + pictures;
}

/* The heap is in two parts, below 640 KB and above the pack, and a block goes into the one with
 * more room. So both fill up, but for a gap that is smaller than the largest block. The display's
 * own block comes first, while there is room. */
static size_t usable_low_bytes(const Pack *pack, Size screen)
{
    size_t largest = MAX(BLOCK_BYTES, (size_t)screen.width * (size_t)screen.height + PAGE_BYTES);
    const PackAsset *assets = pack_items(&pack->assets);
    for (const PackAsset *asset = assets; asset < assets + pack->assets.count; asset++) {
        const size_t block = pack_memory_block_bound(pack, asset, screen.width, screen.height);
        largest = MAX(largest, block);
    }
    return LOW_BYTES - MIN(largest, LOW_BYTES);
}

/* Beyond the kernel, once it runs. GRUB's memory is then part of the heap. */
static size_t playing_bytes(const Pack *pack, Size screen, bool for_game)
{
    size_t assets = 0;
    for (uint32_t palette = 0; palette < pack->palettes.count; palette++) {
        const size_t group = palette_group_bytes(pack, palette, screen, for_game);
        assets = MAX(assets, group);
    }
    const size_t heap = options_kernel_memory(screen) + SCENE_BYTES + assets;
    return pack->size + heap - usable_low_bytes(pack, screen);
}

/* Beyond the kernel, while GRUB runs. All that it reads before the pack stays in its cache, which
 * is then emptied to make room for the pack (iso/grub.cfg). */
static size_t loading_bytes(const Payload *payload)
{
    g_autofree char *path = files_in_sdk("grub/cd.img");
    g_autoptr(GBytes) grub = files_read(path);
    const size_t cache = g_bytes_get_size(payload->kernel) + GRUB_CACHED_BYTES;
    return g_bytes_get_size(grub) * GRUB_EXPANSION + GRUB_WORK_BYTES +
           (payload->has_saves ? SAVE_MODULE_BYTES : 0) +
           MAX(cache, g_bytes_get_size(payload->pack));
}

static size_t mixer_bytes(const KernelFile *kernel)
{
    static const char *const calls[] = {"sound_start", "music_start", "sound_change", "sound_stop"};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        if (kernel_file_symbol(kernel, calls[i]))
            return sizeof(Mixer);
    return 0;
}

int memory_needed_kb(const Payload *payload, const KernelFile *kernel)
{
    const Settings *settings = &payload->settings;
    const size_t playing =
        mixer_bytes(kernel) + playing_bytes(g_bytes_get_data(payload->pack, NULL), settings->size,
                                            settings->kernel != KERNEL_VIEWER);
    const size_t loading = loading_bytes(payload);
    return (int)((kernel->end_address + MAX(playing, loading) + ACPI_BYTES) / KB) + 1;
}
