/* Keeps a view's ring up to date: with the camera, with animations, and with changed tiles. */
#include "engine/base/platform.h"
#include "engine/draw/backdrop.h"
#include "engine/world/view.h"

/* Repainting a few cells more is quicker than starting on another run. */
enum { STEPPED_GAP = 3 };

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

void view_visit_changed_cells(const View *view, Rect area, int first, int end, AreaVisitor *visit,
                              void *context)
{
    const World *world = view->world;
    for (uint32_t i = view->change_count_then; i != world->change_count; i++) {
        const CellChange *change = &world->changes[i % WORLD_CHANGES_KEPT];
        const Size cell = world->planes[change->plane].lattice.cell;
        const Point corner = {change->cell.x * cell.width, change->cell.y * cell.height};
        const Rect shown = rect_intersect(
            rect_at(point_subtract(corner, view->scrolls[change->plane]), cell), area);
        if (change->plane >= first && change->plane < end && !rect_is_empty(shown))
            visit(shown, context);
    }
    for (int i = first; i < end && view->has_stepped; i++)
        if (world->planes[i].record->animations.count > 0)
            view_visit_runs(view, i, area, (RunSearch){CELLS_STEPPED, STEPPED_GAP, visit, context});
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

/* The margins around a small world are in the ring too. Only a shake moves them, and the planes do
 * not move with them if they have parallax, so then the ring is filled anew. */
bool view_cache_update(View *view, Tier tier)
{
    ViewCache *cache = &view->cache;
    Repainting job = {view, tier};
    const Point scroll = cache->plane_count > 0 ? view->scrolls[0] : (Point){0, 0};
    const Point step = point_subtract(scroll, cache->scroll);
    const bool jumped =
        int_abs(step.x) >= view->size.width / 2 || int_abs(step.y) >= view->size.height / 2;
    const Rect covered = view_covered_area(view);
    if (!rect_equals(covered, cache->covered))
        cache->filled = false;
    cache->covered = covered;

    if (jumped && cache->jumping) {
        /* A camera that keeps jumping gains nothing from the ring, so save the copy. */
        cache->filled = false;
    } else if (jumped || !cache->filled || view_has_lost_changes(view)) {
        cache->ring.start = 0;
        repaint(view_bounds(view), &job);
        cache->filled = true;
    } else {
        ring_scroll(&cache->ring, step, tier, paint, view);
        view_visit_changed_cells(view, view_bounds(view), 0, cache->plane_count, repaint, &job);
    }
    cache->jumping = jumped;
    cache->scroll = scroll;
    return cache->filled;
}
