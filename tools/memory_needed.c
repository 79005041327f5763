#include "tools/memory_needed.h"

#include "engine/options.h"

#include <glib.h>

enum {
    KB = 1024,
    GRUB_BYTES = 832 * KB, /* what GRUB holds for itself while it loads the pack */
    SCENE_BYTES = 256 * KB,
};

int memory_needed_kb(size_t kernel_end_address, const Pack *pack, Size screen)
{
    const PackAsset *assets = pack_items(&pack->assets);
    size_t largest = 0;
    for (uint32_t i = 0; i < pack->assets.count; i++)
        largest = MAX(largest, pack_memory_needed(pack, &assets[i], screen.width, screen.height));

    /* GRUB's memory is the kernel's heap once the kernel runs. */
    const size_t heap = options_kernel_memory(screen) + SCENE_BYTES + largest;
    return (int)((kernel_end_address + pack->size + MAX(heap, GRUB_BYTES)) / KB) + 1;
}
