/* Puts a view's background together: the ring, less what nearer planes will cover, and then those
 * planes. */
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
