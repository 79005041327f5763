#include "tools/image/largest.h"

#include <glib.h>
#include <stdlib.h>
#include <zlib.h>

enum { MOST_NAMED = 3 };

typedef struct {
    const PackAsset *asset;
    size_t bytes;
} Share;

/* Assets are written one after another, so each reaches to the record of the next. */
size_t largest_packed_bytes(const Pack *pack, uint32_t index)
{
    const PackAsset *asset = (const PackAsset *)pack_items(&pack->assets) + index;
    const char *end = index + 1 < pack->assets.count ? pack_items(&asset[1].record)
                                                     : (const char *)pack + pack->size;
    return (size_t)(end - (const char *)pack_items(&asset->record));
}

static size_t compressed_bytes(const Pack *pack, uint32_t index)
{
    const PackAsset *asset = (const PackAsset *)pack_items(&pack->assets) + index;
    const uLong whole = largest_packed_bytes(pack, index);
    uLongf size = compressBound(whole);
    Bytef *packed = g_malloc(size);
    compress(packed, &size, pack_items(&asset->record), whole);
    g_free(packed);
    return size;
}

static int larger_first(const void *first, const void *second)
{
    const Share *a = first, *b = second;
    return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

char *largest_by(const Pack *pack, const size_t *bytes)
{
    const PackAsset *assets = pack_items(&pack->assets);
    g_autofree Share *shares = g_new(Share, pack->assets.count + 1);
    for (uint32_t i = 0; i < pack->assets.count; i++)
        shares[i] = (Share){&assets[i], bytes[i]};
    qsort(shares, pack->assets.count, sizeof *shares, larger_first);

    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(pack->assets.count, MOST_NAMED); i++)
        g_string_append_printf(text, "%sthe %s %s (%zu KB)", i == 0 ? "" : ", ",
                               pack_kind(shares[i].asset->kind).noun,
                               pack_text(&shares[i].asset->name), (shares[i].bytes + 1023) / 1024);
    return g_string_free(text, false);
}

char *largest_assets(const Pack *pack)
{
    if (pack->assets.count == 0)
        return g_strdup("");
    const PackAsset *assets = pack_items(&pack->assets);
    size_t *bytes = g_new(size_t, pack->assets.count);
    bool has_sounds = false;
    for (uint32_t i = 0; i < pack->assets.count; i++) {
        bytes[i] = compressed_bytes(pack, i);
        has_sounds |= assets[i].kind == ASSET_SOUND;
    }
    g_autofree char *largest = largest_by(pack, bytes);
    g_free(bytes);
    return g_strdup_printf(" Largest: %s.%s", largest,
                           has_sounds ? " --sound-quality medium or low makes sounds smaller."
                                      : "");
}
