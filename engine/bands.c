#include "engine/clip.h"
#include "engine/view.h"
#include <limits.h>
#include <tileboot/bands.h>
#include <tileboot/put.h>

/* Far enough that nothing shows, and near enough that adding an offset cannot overflow. */
enum { SCROLL_LIMIT = INT_MAX / 2 };

/* Lines of a band that share an offset. `shift` is that offset and the first line's number. */
static void draw_lines(const Surface *target, const Band *band, Point shift)
{
    const Point scroll = {int_clamp(band->scroll.x, -SCROLL_LIMIT, SCROLL_LIMIT) + shift.x,
                          int_clamp(band->scroll.y, -SCROLL_LIMIT, SCROLL_LIMIT) + shift.y};
    if (band->view && band->line_offsets) {
        view_draw_displaced(target, band->view, shift);
    } else if (band->view) {
        view_draw(target, band->view);
    } else if (band->grid) {
        grid_draw(target, band->grid, scroll);
    } else if (band->surface) {
        clip_surround(target, surface_size(band->surface), scroll, COLOUR_BLACK);
        surface_put(target, band->surface, point_scale(scroll, -1), PUT_PSET);
    } else {
        surface_clear(target, COLOUR_BLACK);
    }
}

static void draw_band(const Surface *target, const Band *band)
{
    const int16_t *offsets = band->line_offsets;
    if (band->view)
        view_move_to(band->view, band->scroll);
    for (int first = 0, end = 0; first < target->height; first = end) {
        end = offsets ? first + 1 : target->height;
        while (end < target->height && offsets[end] == offsets[first])
            end++;
        const Surface lines = surface_window(target, (Rect){0, first, target->width, end - first});
        draw_lines(&lines, band, (Point){offsets ? offsets[first] : 0, first});
    }
}

void bands_draw(const Surface *target, const Band *bands, int count)
{
    int top = 0;
    for (int i = 0; i < count; i++) {
        const Surface window =
            surface_window(target, (Rect){0, top, target->width, bands[i].height});
        draw_band(&window, &bands[i]);
        top += window.height;
    }
}
