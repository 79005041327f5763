/* Draws a view, leaving out on the back buffer what is there already. */
#include "engine/world/view.h"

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
