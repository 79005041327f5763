#include "engine/draw/blitter/blitter.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include "engine/world/view.h"
#include <tileboot/bands.h>
#include <tileboot/put.h>

static void draw_surface(const Surface *target, const Surface *source, Point scroll)
{
    clip_surround(target, surface_size(source), scroll, COLOUR_BLACK);
    surface_put(target, source, point_scale(scroll, -1), PUT_PSET);
}

static void draw_wavy_surface(const Surface *target, const Surface *source, Point scroll,
                              const int16_t *offsets)
{
    const Rect rows = clip_surround(target, (Size){target->width, source->height},
                                    (Point){0, scroll.y}, COLOUR_BLACK);
    if (rect_is_empty(rows))
        return;
    const Block block = {.target = pixel_address(target, 0, rows.y),
                         .source = pixel_address(source, 0, scroll.y + rows.y),
                         .target_pitch = target->pitch,
                         .source_pitch = source->pitch,
                         .width = target->width,
                         .height = rows.height};
    blitter_for(target)->copy_shifted(&block, source->width, scroll.x, offsets + rows.y);
}

/* Draws neighbouring lines of a band that share an offset. `shift.x` is that offset, and `shift.y`
 * is the first line's number in the band. */
static void draw_lines(const Surface *target, const Band *band, Point scroll, Point shift)
{
    if (band->surface)
        draw_surface(target, band->surface, point_add(scroll, shift));
    else if (band->grid)
        grid_draw(target, band->grid, point_add(scroll, shift));
    else if (band->view && band->line_offsets)
        view_paint(target, band->view, shift, band->view->world->plane_count);
    else if (band->view)
        view_draw(target, band->view);
    else
        surface_clear(target, COLOUR_BLACK);
}

static void draw_band(const Surface *target, const Band *band)
{
    const int16_t *offsets = band->line_offsets;
    const Point scroll = {int_clamp(band->scroll.x, -SCROLL_LIMIT, SCROLL_LIMIT),
                          int_clamp(band->scroll.y, -SCROLL_LIMIT, SCROLL_LIMIT)};
    if (band->view)
        view_move_to(band->view, scroll);
    if (band->surface && offsets) {
        draw_wavy_surface(target, band->surface, scroll, offsets);
        return;
    }
    Surface lines = *target;
    for (int first = 0, end = 0; first < target->height; first = end) {
        end = offsets ? first + 1 : target->height;
        while (end < target->height && offsets[end] == offsets[first])
            end++;
        lines.pixels = pixel_address(target, 0, first);
        lines.height = end - first;
        draw_lines(&lines, band, scroll, (Point){offsets ? offsets[first] : 0, first});
    }
}

void bands_draw(const Surface *target, const Band *bands, int count)
{
    int top = 0;
    for (int i = 0; i < count; i++) {
        Surface window = surface_window(target, (Rect){0, top, target->width, bands[i].height});
        /* These draw in many small parts, so list the whole band once, beforehand. */
        if (bands[i].surface || bands[i].line_offsets)
            window = surface_to_draw(&window, surface_bounds(&window));
        draw_band(&window, &bands[i]);
        top += window.height;
    }
}
