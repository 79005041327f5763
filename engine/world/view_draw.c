/* Draws a view with as few pixels as it can: none that a nearer plane will cover, and on the back
 * buffer none that are there already. */
#include "engine/world/view.h"

enum { HIDING_CELLS_MIN = 3 }; /* in a row: leaving out fewer costs more than copying them */
_Static_assert(HIDING_CELLS_MIN <= 3,
               "a solid cell that is copied over must touch a see-through one");

typedef struct {
    const Surface *target;
    View *view;
    int plane; /* the nearest that has not been searched yet */
} Showing;

/* Copies `area` from the ring, less what lies behind solid cells of the other planes. */
static void show_unhidden(Rect area, void *context)
{
    Showing rest = *(const Showing *)context;
    for (; rest.plane >= rest.view->cache.plane_count; rest.plane--) {
        if (view_is_worth_searching(&rest.view->world->planes[rest.plane])) {
            const RunSearch search = {CELLS_SEE_THROUGH, HIDING_CELLS_MIN, show_unhidden, &rest};
            view_visit_runs(rest.view, rest.plane--, area, search);
            return;
        }
    }
    const Surface part = surface_to_draw(rest.target, area);
    ring_show(&part, &rest.view->cache.ring, rect_corner(area));
}

void view_draw_all(const Surface *window, View *view, bool has_ring)
{
    const Rect bounds = surface_bounds(window);
    const Surface target = surface_to_draw(window, bounds);
    const int end = view->world->background_count;
    const bool may_hide = view_may_hide(view, target.tier);
    if (has_ring)
        show_unhidden(bounds, &(Showing){&target, view, may_hide ? end - 1 : -1});
    else
        view_paint(&target, view, (Point){0, 0}, view->cache.plane_count);
    view_paint_over(&target, view, (Point){0, 0}, view->cache.plane_count, end);
}

void view_repaint(const Surface *window, View *view, const AreaList *list)
{
    for (const Rect *area = list->areas; area < list->areas + list->count; area++) {
        const Surface part = surface_to_draw(window, *area);
        ring_show(&part, &view->cache.ring, rect_corner(*area));
        view_paint_over(&part, view, rect_corner(*area), view->cache.plane_count,
                        view->world->background_count);
    }
}

/* For a camera at rest. False, with the view still to be drawn, if drawing it all is as quick. */
static bool draw_changes(const Surface *window, View *view)
{
    const int end = view->world->background_count;
    AreaList list;
    backdrop_uncover(&view->backdrop, (end - view->cache.plane_count + 1) * VIEW_PLANE_OVERHEAD,
                     &list);
    view_visit_changed_cells(view, surface_bounds(window), 0, end, area_list_add, &list);
    if (list.budget >= 0)
        view_repaint(window, view, &list);
    return list.budget >= 0;
}

static void mark_drawn(View *view, Rect place)
{
    for (uint32_t i = 0; view->has_stepped && i < view->world->record->timings.count; i++)
        view->playheads[i].changed = false;
    view->has_stepped = false;
    view->change_count_then = view->world->change_count;
    view->camera_then = view->camera;
    view->backdrop = backdrop_at(place);
}

void view_draw_background(const Surface *target, View *view)
{
    const Surface window = surface_window(target, view_bounds(view));
    if (window.width == 0)
        return;
    if (window.camera_hint)
        *window.camera_hint = view->camera;
    const bool has_ring = view_cache_update(view, window.tier);
    const Rect place = journal_locate(&window);
    const bool is_there = backdrop_is_at(&view->backdrop, place) && !view_has_lost_changes(view);
    const bool has_moved =
        view->camera.x != view->camera_then.x || view->camera.y != view->camera_then.y;

    if (is_there && has_moved && window.camera_hint)
        view_draw_moved(&window, view, has_ring);
    else if (!is_there || has_moved || !has_ring || !draw_changes(&window, view))
        view_draw_all(&window, view, has_ring);
    mark_drawn(view, place);
}

static void note_drawn(Rect area, void *window)
{
    pixels_to_draw(window, area);
}

void view_draw_foreground(const Surface *target, View *view)
{
    const World *world = view->world;
    if (world->background_count == world->plane_count)
        return;
    Surface window = surface_window(target, view_bounds(view));
    const Rect place = journal_locate(&window);
    if (!rect_is_empty(place)) {
        for (int i = world->background_count; i < world->plane_count; i++)
            view_visit_runs(view, i, surface_bounds(&window),
                            (RunSearch){CELLS_FILLED, 1, note_drawn, &window});
        window.pixels = journal.pixels + (ptrdiff_t)place.y * window.pitch + place.x;
    }
    view_paint_over(&window, view, (Point){0, 0}, world->background_count, world->plane_count);
}

void view_draw(const Surface *target, View *view)
{
    view_draw_background(target, view);
    view_draw_foreground(target, view);
}
