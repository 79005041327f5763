#include "game/demo/platformer/kept.h"

#include <string.h>

Kept kept_new(const Surface *target, Rect area)
{
    const Size size = {area.width, area.height};
    return (Kept){surface_window(target, area), surface_new(size), surface_new(size), false};
}

static bool look_alike(const Surface *a, const Surface *b)
{
    for (ptrdiff_t y = 0; y < a->height; y++)
        if (memcmp(a->pixels + y * a->pitch, b->pixels + y * b->pitch, (size_t)a->width) != 0)
            return false;
    return true;
}

bool kept_show(Kept *kept)
{
    kept->is_valid = kept->is_valid && look_alike(&kept->place, &kept->behind);
    if (kept->is_valid)
        surface_put(&kept->place, &kept->shown, (Point){0, 0}, PUT_PSET);
    else
        surface_put(&kept->behind, &kept->place, (Point){0, 0}, PUT_PSET);
    return kept->is_valid;
}

void kept_note(Kept *kept)
{
    surface_put(&kept->shown, &kept->place, (Point){0, 0}, PUT_PSET);
    kept->is_valid = true;
}
