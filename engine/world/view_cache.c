/* A view's cache: the back planes that scroll as one, kept ready painted in a ring. In a flat map
 * that is the whole background, so a frame is one copy and the painting of a thin edge. */
#include "engine/draw/clip.h"
#include "engine/world/view.h"

static bool move_as_one(const Plane *a, const Plane *b)
{
    return a->record->parallax_x == b->record->parallax_x &&
           a->record->parallax_y == b->record->parallax_y;
}

ViewCache view_cache_new(const World *world, Size size)
{
    int count = 0;
    while (count < world->background_count && move_as_one(&world->planes[0], &world->planes[count]))
        count++;
    return (ViewCache){.ring = ring_new(size), .plane_count = count};
}

static void paint(const Surface *target, Point corner, const void *context)
{
    const View *view = context;
    view_paint(target, view, corner, view->cache.plane_count);
}

typedef struct {
    View *view;
    Tier tier;
} Repainting;

static void repaint(Rect area, void *context)
{
    const Repainting *job = context;
    ring_paint(&job->view->cache.ring, area, job->tier, paint, job->view);
}

void view_cache_update(View *view, Tier tier)
{
    ViewCache *cache = &view->cache;
    Repainting job = {view, tier};
    const Point scroll = cache->plane_count > 0 ? view->scrolls[0] : (Point){0, 0};
    const Point step = point_subtract(scroll, cache->scroll);
    const bool has_jumped =
        int_abs(step.x) >= view->size.width / 2 || int_abs(step.y) >= view->size.height / 2;

    /* The ring also holds the margins around a small world. A shake moves those by the camera's
     * step, and planes with parallax by another step, which scrolling the ring cannot do. */
    const Rect covered = rect_intersect(view_world_area(view), view_bounds(view));
    if (!rect_equals(covered, cache->covered))
        cache->is_filled = false;

    if (has_jumped && cache->had_jumped) {
        /* A camera that keeps jumping never reuses the ring, so filling it would waste a copy. */
        cache->is_filled = false;
    } else if (has_jumped || !cache->is_filled || view_has_lost_changes(view)) {
        cache->ring.start = 0;
        repaint(view_bounds(view), &job);
        cache->is_filled = true;
    } else {
        ring_scroll(&cache->ring, step, tier, paint, view);
        view_visit_changed_cells(view, view_bounds(view), 0, cache->plane_count, repaint, &job);
    }
    cache->had_jumped = has_jumped;
    cache->scroll = scroll;
    cache->covered = covered;
}

/* Looking for a plane's gaps pays only if over a third of its cells are solid. And copying one or
 * two hidden cells between gaps is quicker than starting another copy. */
enum { SOLID_ONE_IN = 3, SKIPPED_CELLS_MIN = 3 };

typedef struct {
    const Surface *target;
    View *view;
    int plane; /* the nearest whose gaps are still to be found */
} Showing;

/* Narrows `area` to the gaps of each nearer plane in turn, and copies those from the ring. */
static void show_through_gaps(Rect area, void *context)
{
    Showing rest = *(const Showing *)context;
    while (rest.plane >= rest.view->cache.plane_count) {
        const int index = rest.plane--;
        const Plane *plane = &rest.view->world->planes[index];
        if (plane->solid_count > plane->record->grid.count / SOLID_ONE_IN) {
            const RunSearch gaps = {CELLS_SEE_THROUGH, SKIPPED_CELLS_MIN, show_through_gaps, &rest};
            visibility_visit_runs(view_mask(rest.view, index), area, &gaps);
            return;
        }
    }
    const Surface part = surface_to_draw(rest.target, area);
    ring_show(&part, &rest.view->cache.ring, rect_corner(area));
}

void view_cache_show(const Surface *target, View *view)
{
    /* With SSE2, copying pixels is about as quick as finding out that they are hidden. And nearer
     * planes stop at the world's edge, so they hide none of a small world's margins. */
    const bool may_skip =
        target->tier == TIER_BASE && rect_equals(view->cache.covered, view_bounds(view));
    if (!view->cache.is_filled)
        paint(target, (Point){0, 0}, view);
    else if (may_skip)
        show_through_gaps(surface_bounds(target),
                          &(Showing){target, view, view->world->background_count - 1});
    else
        ring_show(target, &view->cache.ring, (Point){0, 0});
}
