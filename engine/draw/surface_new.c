/* This is not in surface.c because the command links that file, and has no memory_alloc(). */
#include "engine/base/owner.h"
#include "engine/base/platform.h"
#include "engine/draw/draw.h"

static Tier chosen_tier = TIER_BASE;

void surface_choose_tier(Tier tier)
{
    chosen_tier = tier;
}

Surface surface_new(Size size)
{
    const int64_t bytes = (int64_t)size.width * size.height;
    if (size.width < 0 || size.height < 0 || bytes > INT32_MAX)
        panic("surface_new: no surface can be %dx%d", size.width, size.height);
    const bool owns = owner_begin("surface", NULL);
    uint8_t *pixels = memory_alloc((size_t)bytes);
    owner_end(owns);
    return (Surface){.pixels = pixels,
                     .width = size.width,
                     .height = size.height,
                     .pitch = size.width,
                     .tier = chosen_tier};
}
