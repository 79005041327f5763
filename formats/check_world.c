#include "formats/check_world.h"

static bool is_lattice(int32_t columns, int32_t rows, int32_t cell_width, int32_t cell_height)
{
    return is_size(cell_width, cell_height, 1, PACK_MAX_IMAGE_SIDE) &&
           within((int64_t)columns * cell_width, 0, PACK_MAX_COORDINATE) &&
           within((int64_t)rows * cell_height, 0, PACK_MAX_COORDINATE);
}

static bool are_animations(const Pack *pack, const PackPlane *plane, const PackWorld *world)
{
    if (!HOLDS(pack, &plane->animations, PackAnimation))
        return false;
    const PackList *timings = pack_items(&world->timings);
    const PackAnimation *animation = pack_items(&plane->animations);
    for (uint32_t i = 0; i < plane->animations.count; i++, animation++)
        if (animation->timing >= world->timings.count ||
            (uint64_t)animation->first_step + timings[animation->timing].count > plane->steps.count)
            return false;
    return true;
}

static bool is_plane(const Pack *pack, const void *item, const void *owner)
{
    const PackPlane *plane = item;
    return is_position(plane->x, plane->y) &&
           is_lattice(plane->columns, plane->rows, plane->cell_width, plane->cell_height) &&
           is_size(plane->parallax_x, plane->parallax_y, -PACK_MAX_PARALLAX, PACK_MAX_PARALLAX) &&
           plane->translucent_count <= plane->partial_count &&
           plane->partial_count <= plane->still_count && plane->still_count <= PACK_MAX_ID &&
           plane->pixels.count ==
               (int64_t)plane->still_count * plane->cell_width * plane->cell_height &&
           is_soft_alpha(pack, &plane->soft_alpha,
                         (int64_t)plane->translucent_count * plane->cell_width *
                             plane->cell_height) &&
           HOLDS(pack, &plane->pixels, uint8_t) && are_animations(pack, plane, owner) &&
           are_ids(pack, &plane->steps, plane->steps.count, plane->still_count) &&
           are_ids(pack, &plane->grid, (int64_t)plane->columns * plane->rows, highest_id(plane));
}

/* In an order that checks each list before the records that refer to it. */
bool pack_world_is_valid(const Pack *pack, const void *record)
{
    const PackWorld *world = record;
    return is_size(world->width, world->height, 0, PACK_MAX_COORDINATE) &&
           world->background < PALETTE_SIZE &&
           is_position(world->parallax_origin_x, world->parallax_origin_y) &&
           is_position(world->grid_x, world->grid_y) &&
           is_lattice(world->columns, world->rows, world->tile_width, world->tile_height) &&
           ALL(pack, &world->timings, PackList, is_timing, world) &&
           ALL(pack, &world->planes, PackPlane, is_plane, world) &&
           pack_logic_is_valid(pack, world);
}
