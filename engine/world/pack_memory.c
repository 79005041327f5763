/* This mirrors what sheet_open(), world_open() and view_open() allocate. On a host with wider
 * pointers than the kernel's, the sizes come out a little too large. */
#include "engine/world/pack_memory.h"
#include "engine/draw/compile.h"
#include "engine/draw/plane.h"
#include "engine/draw/sheet.h"
#include "engine/draw/sprite.h"
#include "engine/text/typeface.h"
#include "engine/world/view.h"

/* The most that alignment adds to an allocation. */
enum { PADDING = 16 };

static size_t sheet_bytes(const PackAsset *asset)
{
    const PackPicture *picture = pack_items(&asset->record);
    const Surface whole = sheet_surface(picture);
    const bool is_translucent = picture->soft_alpha.pixels.count > 0;
    const size_t soft_alpha =
        is_translucent ? sizeof(SoftAlpha) + picture->pixels.count + PADDING : 0;
    size_t compiled = is_translucent ? 0 : compiled_measure(&whole, 0).bytes;
    for (uint32_t i = 0; i < picture->frames.count && !is_translucent; i++) {
        const Surface frame = surface_window(&whole, sheet_frame_area(picture, i));
        compiled += compiled_measure(&frame, compiled).bytes;
    }
    return sizeof(Sheet) + soft_alpha + compiled + picture->frames.count * sizeof(Sprite) +
           picture->pixels.count + 2 * (size_t)PADDING;
}

static size_t object_sheet_bytes(const Pack *pack, const PackWorld *world)
{
    const PackAsset *assets = pack_items(&pack->assets);
    const PackObject *objects = pack_items(&world->objects);
    size_t bytes = pack->assets.count * sizeof(const Sheet *);
    for (uint32_t sheet = 0; sheet < pack->assets.count; sheet++) {
        uint32_t user = 0;
        while (user < world->objects.count && objects[user].sheet != (int32_t)sheet)
            user++;
        if (user < world->objects.count)
            bytes += sheet_bytes(&assets[sheet]);
    }
    return bytes;
}

static size_t mask_bytes(const PackPlane *plane)
{
    return (size_t)plane->partial_count * (size_t)plane->cell_width * (size_t)plane->cell_height;
}

static size_t plane_bytes(const PackPlane *plane)
{
    const size_t masks = mask_bytes(plane);
    size_t compiled = 0;
    for (uint32_t i = 0; i < plane->partial_count; i++) {
        const Surface cell = plane_cell_surface(plane, i);
        compiled += compiled_measure(&cell, compiled).bytes;
    }
    return sizeof(Plane) + sizeof(Point) + masks +
           plane->partial_count * sizeof(const CompiledSprite *) + compiled + 2 * (size_t)PADDING;
}

static size_t layer_bytes(const PackLayer *layer)
{
    const size_t copies = layer->plane != PACK_NONE ? 2 : 0;
    return sizeof(Layer) + copies * (layer->grid.count * sizeof(uint16_t) + PADDING);
}

static size_t world_bytes(const Pack *pack, const PackAsset *asset, int width, int height)
{
    enum { OTHER_ALLOCATIONS = 15 };
    const PackWorld *world = pack_items(&asset->record);
    size_t bytes = sizeof(World) + sizeof(View) + (size_t)OTHER_ALLOCATIONS * PADDING +
                   ring_bytes((Size){width, height}) + world->timings.count * sizeof(Playhead) +
                   world->tiles.count * (sizeof(Tile) + 1) +
                   world->objects.count * (sizeof(Object) + 1) +
                   SOLID_MOVERS_MAX * sizeof(SolidMover) +
                   world->tilesets.count * sizeof(TilesetInfo) + object_sheet_bytes(pack, world);
    const PackPlane *planes = pack_items(&world->planes);
    for (uint32_t i = 0; i < world->planes.count; i++) {
        const Size cell = {planes[i].cell_width, planes[i].cell_height};
        bytes += plane_bytes(&planes[i]) + sizeof(VisibilityMask) +
                 visibility_bytes(visibility_measure(cell, (Size){width, height}));
    }
    const PackLayer *layers = pack_items(&world->layers);
    for (uint32_t i = 0; i < world->layers.count; i++)
        bytes += layer_bytes(&layers[i]);
    return bytes;
}

static size_t typeface_bytes(const Pack *pack, const PackAsset *asset)
{
    const PackAsset *assets = pack_items(&pack->assets);
    const int32_t sheet = ((const PackTypeface *)pack_items(&asset->record))->sheet;
    return sizeof(Typeface) + PADDING + (sheet != PACK_NONE ? sheet_bytes(&assets[sheet]) : 0);
}

size_t pack_memory_needed(const Pack *pack, const PackAsset *asset, int width, int height)
{
    switch ((AssetKind)asset->kind) {
    case ASSET_WORLD:
        return world_bytes(pack, asset, width, height);
    case ASSET_PICTURE:
        return sheet_bytes(asset);
    case ASSET_TYPEFACE:
        return typeface_bytes(pack, asset);
    case ASSET_DATA:
    case ASSET_SOUND: /* each is used where it lies */
        return 0;
    }
    return 0;
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* A plane's compiled cells are many small blocks. So its largest block is either its masks or the
 * list of those cells. */
size_t pack_memory_block_bound(const Pack *pack, const PackAsset *asset, int width, int height)
{
    size_t rest = pack_memory_needed(pack, asset, width, height);
    if (asset->kind != ASSET_WORLD)
        return rest;
    const PackWorld *world = pack_items(&asset->record);
    const PackPlane *planes = pack_items(&world->planes);
    size_t largest = object_sheet_bytes(pack, world);
    rest -= largest;
    for (uint32_t i = 0; i < world->planes.count; i++) {
        const size_t list = planes[i].partial_count * sizeof(const CompiledSprite *);
        largest = larger(largest, larger(mask_bytes(&planes[i]), list));
        rest -= plane_bytes(&planes[i]);
    }
    return larger(largest, rest);
}
