/* Windows and fills: the simplest drawing calls. */
#include "engine/draw/blitter/blitter.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"

/* The part of `area` that is on the surface. Mostly that is all of it, which is quick to see. */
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
    /* Only a large window passes the hint on: the display should follow the main view's camera. */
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

/* The pattern for a drawing call: clip, ask pixels_to_draw() for the address, and write there. */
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

Rect clip_surround(const Surface *target, Size size, Point scroll, uint8_t colour)
{
    const Point corner = {-int_max(scroll.x, -target->width), -int_max(scroll.y, -target->height)};
    const Rect shown = rect_intersect(rect_at(corner, size), surface_bounds(target));
    Rect sides[RECT_SIDES];
    for (int i = rects_around(shown, surface_size(target), sides); i-- > 0;)
        surface_fill(target, sides[i], colour);
    return shown;
}
