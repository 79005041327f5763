/* From a pack's records to a World. */
#include "engine/base/platform.h"
#include "engine/world/occlusion.h"
#include "engine/world/world.h"

static void open_planes(World *world)
{
    const PackPlane *records = pack_items(&world->record->planes);
    world->plane_count = (int)world->record->planes.count;
    world->background_count = world->plane_count;
    world->planes = memory_alloc(world->record->planes.count * sizeof(Plane));
    for (int i = world->plane_count - 1; i >= 0; i--) {
        world->planes[i] = plane_open(&records[i]);
        if (records[i].flags & PACK_PLANE_FOREGROUND)
            world->background_count = i;
    }
    /* No foreground plane occludes the background, since a game may draw that alone. */
    for (int i = 0; i < world->plane_count; i++) {
        Plane *plane = &world->planes[i];
        const int end = i < world->background_count ? world->background_count : world->plane_count;
        plane->occluder = occlusion_choose(plane, plane + 1, end - i - 1);
    }
}

World *world_open(const Pack *pack, const PackWorld *record)
{
    World *world = memory_alloc(sizeof(World));
    world->record = record;
    open_planes(world);
    logic_open(world, pack);
    return world;
}
