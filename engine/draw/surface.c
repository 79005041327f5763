#include "engine/draw/blitter/blitter.h"
#include "engine/draw/journal.h"

/* rect_intersect() with the surface's bounds, which is quick for an area that lies within them. */
static inline Rect part_on(const Surface *surface, Rect area)
{
    if (!surface_contains(surface, area.x, area.y) ||
        (unsigned)area.width - 1 >= (unsigned)(surface->width - area.x) ||
        (unsigned)area.height - 1 >= (unsigned)(surface->height - area.y))
        return rect_intersect(area, surface_bounds(surface));
    return area;
}

Surface surface_window(const Surface *surface, Rect area)
{
    const Rect part = part_on(surface, area); /* all zeros if empty */
    /* The display should follow the camera of the main view, not that of a small one. */
    const bool most_of_it = part.height > surface->height / 2 && part.width > surface->width / 2;
    return (Surface){
        .pixels = pixel_address(surface, part.x, part.y),
        .width = part.width,
        .height = part.height,
        .pitch = surface->pitch,
        .tier = surface->tier,
        .camera_hint = most_of_it ? surface->camera_hint : NULL,
    };
}

void surface_fill(const Surface *target, Rect area, uint8_t colour)
{
    const Rect part = part_on(target, area);
    if (!rect_is_empty(part))
        blitter_for(target)->fill(pixels_to_draw(target, part), target->pitch, part.width,
                                  part.height, colour);
}

void surface_clear(const Surface *target, uint8_t colour)
{
    surface_fill(target, surface_bounds(target), colour);
}
