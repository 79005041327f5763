/* Draws a view. The back buffer keeps its pixels from frame to frame, so there are three cases:
 *
 *     the camera is at rest   Only what was drawn over, or has changed, is repainted.
 *     it has moved            All is drawn, and declared as scrolled. A display that scrolls in
 *                             hardware then sends little more than the new edge.
 *     anything else           All is drawn: the first time, in a new place, on another surface. */
#include "engine/draw/clip.h"
#include "engine/world/view.h"
#include <tileboot/fixed.h>

static void draw_all(const Surface *window, View *view)
{
    const Surface target = surface_to_draw(window, surface_bounds(window));
    view_cache_show(&target, view);
    view_paint_over(&target, view, (Point){0, 0}, view->cache.plane_count,
                    view->world->background_count);
}

/* Starting on one more area takes as long as copying this many pixels, for each plane painted. */
enum { AREA_OVERHEAD = 1000, REPAIRS_MAX = 96 };

/* The areas of a view to repaint, for as long as that is quicker than drawing it all. */
typedef struct {
    Rect place;   /* of the view, on the back buffer */
    int budget;   /* in pixels; negative once it is spent */
    int overhead; /* of an area, in pixels */
    int count;
    Rect areas[REPAIRS_MAX];
} Repairs;

static void add_repair(Rect area, void *context)
{
    Repairs *repairs = context;
    if (repairs->count == REPAIRS_MAX)
        repairs->budget = -1;
    if (repairs->budget < 0)
        return;
    repairs->budget -= area.width * area.height + repairs->overhead;
    repairs->areas[repairs->count++] = area;
}

/* `drawn` is measured on the back buffer, and may miss the view. */
static void add_repair_under(Rect drawn, void *context)
{
    const Rect place = ((const Repairs *)context)->place;
    const Rect over = rect_clip(drawn, place);
    if (!rect_is_empty(over))
        add_repair((Rect){over.x - place.x, over.y - place.y, over.width, over.height}, context);
}

/* Returns false, having drawn nothing, if drawing it all is as quick. */
static bool repair(const Surface *window, View *view)
{
    const int end = view->world->background_count;
    Repairs repairs; /* not zeroed, for its size */
    repairs.place = view->last.place;
    repairs.budget = window->width * window->height;
    repairs.overhead = (1 + end - view->cache.plane_count) * AREA_OVERHEAD;
    repairs.count = 0;
    if (!view->cache.is_filled || !dirty_visit(view->last.mark, add_repair_under, &repairs))
        return false;
    view_visit_changed_cells(view, surface_bounds(window), 0, end, add_repair, &repairs);
    if (repairs.budget < 0)
        return false;
    for (const Rect *area = repairs.areas; area < repairs.areas + repairs.count; area++) {
        const Surface part = surface_to_draw(window, *area);
        ring_show(&part, &view->cache.ring, rect_corner(*area));
        view_paint_over(&part, view, rect_corner(*area), view->cache.plane_count, end);
    }
    return true;
}

static void list_as_dirty(Rect area, void *window)
{
    pixels_to_draw(window, area);
}

static bool moves_with_camera(const Plane *plane)
{
    return plane->record->parallax_x == FIXED_ONE && plane->record->parallax_y == FIXED_ONE;
}

/* Call straight after draw_all(). The background's pixels have moved with the camera, with
 * two exceptions: cells that have changed, and gaps through which a plane with parallax shows. */
static void declare_scrolled(Surface *window, const View *view, Point step)
{
    const Plane *planes = view->world->planes;
    const int end = view->world->background_count;
    int first = end;          /* planes from here on move with the camera */
    int most_solid = end - 1; /* the one of those with the fewest gaps */
    while (first > 0 && moves_with_camera(&planes[first - 1]))
        if (planes[--first].solid_count > planes[most_solid].solid_count)
            most_solid = first;
    if (first == end && end > 0)
        return; /* even the nearest plane has parallax */

    const Rect bounds = surface_bounds(window);
    dirty_declare_scrolled(view->last.mark, step);
    view_visit_changed_cells(view, bounds, first, end, list_as_dirty, window);
    if (first > 0)
        visibility_visit_runs(view_mask(view, most_solid), bounds,
                              &(RunSearch){CELLS_SEE_THROUGH, 1, list_as_dirty, window});
}

static void remember_drawn(View *view, Rect place)
{
    for (uint32_t i = 0; view->has_stepped && i < view->world->record->timings.count; i++)
        view->playheads[i].changed = false;
    view->has_stepped = false;
    view->last = (LastDrawn){place, dirty.count, view->camera, view->world->change_count};
}

void view_draw_background(const Surface *target, View *view)
{
    Surface window = surface_window(target, view_bounds(view));
    if (window.width == 0)
        return;
    if (window.camera_hint)
        *window.camera_hint = view->camera;
    view_cache_update(view, window.tier);

    const Rect place = dirty_locate(&window);
    const bool is_on_back_buffer = !rect_is_empty(place);
    if (is_on_back_buffer)
        dirty_mark(); /* the game may have written over the view directly */
    const bool was_drawn_here =
        is_on_back_buffer && rect_equals(place, view->last.place) && !view_has_lost_changes(view);
    const Point step = point_subtract(view->camera, view->last.camera);
    const bool has_moved = step.x != 0 || step.y != 0;

    if (!was_drawn_here || has_moved || !repair(&window, view))
        draw_all(&window, view);
    if (was_drawn_here && has_moved && window.camera_hint && dirty.wants_scrolls)
        declare_scrolled(&window, view, step);
    remember_drawn(view, place);
}

void view_draw_foreground(const Surface *target, View *view)
{
    const World *world = view->world;
    if (world->background_count == world->plane_count)
        return;
    /* A foreground is mostly empty, so only its filled cells are listed, and not the window. */
    Surface window = surface_window(target, view_bounds(view));
    for (int i = world->background_count; i < world->plane_count && dirty_tracks(&window); i++)
        visibility_visit_runs(view_mask(view, i), surface_bounds(&window),
                              &(RunSearch){CELLS_FILLED, 1, list_as_dirty, &window});
    window.pixels = origin_to_draw(&window, (Rect){0});
    view_paint_over(&window, view, (Point){0, 0}, world->background_count, world->plane_count);
}

void view_draw(const Surface *target, View *view)
{
    view_draw_background(target, view);
    view_draw_foreground(target, view);
}
