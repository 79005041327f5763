#include "tools/image/blend_marks.h"

#include "formats/pack.h"

#include <tileboot/palette.h>

/* Row 0 is for pixels that are not translucent. */
static void mark_table(const PackSoftAlpha *soft_alpha, uint8_t marker)
{
    if (soft_alpha->table.count > PALETTE_SIZE)
        memset((uint8_t *)pack_items(&soft_alpha->table) + PALETTE_SIZE, marker,
               soft_alpha->table.count - PALETTE_SIZE);
}

static void mark_asset(const PackAsset *asset, uint8_t marker)
{
    if (asset->kind == ASSET_PICTURE) {
        const PackPicture *picture = pack_items(&asset->record);
        mark_table(&picture->soft_alpha, marker);
    } else if (asset->kind == ASSET_WORLD) {
        const PackWorld *world = pack_items(&asset->record);
        const PackPlane *planes = pack_items(&world->planes);
        for (uint32_t i = 0; i < world->planes.count; i++)
            mark_table(&planes[i].soft_alpha, marker);
    }
}

GBytes *blend_marks_apply(GBytes *pack, KernelFile *kernel, uint8_t marker)
{
    kernel_file_set_text(kernel, "translucency_marker", (const char[]){(char)marker, '\0'});
    size_t size;
    Pack *marked = g_bytes_unref_to_data(pack, &size);
    const PackAsset *assets = pack_items(&marked->assets);
    for (uint32_t i = 0; i < marked->assets.count; i++)
        mark_asset(&assets[i], marker);
    marked->checksum = pack_checksum(marked);
    return g_bytes_new_take(marked, size);
}
