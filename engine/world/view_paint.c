/* Paints a view's planes from their cells, and finds the cells that need painting again. */
#include "engine/draw/clip.h"
#include "engine/world/occlusion.h"
#include "engine/world/view.h"

const VisibilityMask *view_mask(const View *view, int plane)
{
    const PlaneMoment moment = {&view->world->planes[plane], view->playheads};
    visibility_update(&view->masks[plane], &moment, view->scrolls[plane],
                      moment.plane->changes ? view->world->change_count : 0,
                      moment.plane->record->animations.count > 0 ? view->steps : 0);
    return &view->masks[plane];
}

/* Repainting one or two cells too many is quicker than starting on another run of them. */
enum { STEPPED_GAP = 3 };

void view_visit_changed_cells(const View *view, Rect area, int first, int end, RectVisitor *visit,
                              void *context)
{
    const World *world = view->world;
    for (uint32_t i = view->last.change_count; i != world->change_count; i++) {
        const CellChange *change = &world->changes[i % WORLD_CHANGES_KEPT];
        const Size cell = world->planes[change->plane].layout.cell;
        const Point corner = {change->cell.x * cell.width, change->cell.y * cell.height};
        const Rect shown = rect_intersect(
            rect_at(point_subtract(corner, view->scrolls[change->plane]), cell), area);
        if (change->plane >= first && change->plane < end && !rect_is_empty(shown))
            visit(shown, context);
    }
    for (int i = first; i < end && view->has_stepped; i++)
        if (world->planes[i].record->animations.count > 0)
            visibility_visit_runs(view_mask(view, i), area,
                                  &(RunSearch){CELLS_STEPPED, STEPPED_GAP, visit, context});
}

static void draw_plane(const Surface *target, const View *view, Point corner, int plane,
                       bool skips_hidden)
{
    const Plane *planes = view->world->planes, *occluder = planes[plane].occluder;
    const PlaneMoment moment = {&planes[plane], view->playheads};
    const Point scroll = point_add(view->scrolls[plane], corner);
    if (skips_hidden)
        occlusion_draw(target, &moment, corner, view_mask(view, plane),
                       occluder ? view_mask(view, (int)(occluder - planes)) : NULL);
    else
        plane_draw(target, &moment, scroll);
    if (planes[plane].record->translucent_count > 0)
        plane_blend(target, &moment, scroll);
}

void view_paint(const Surface *target, const View *view, Point corner, int end)
{
    const World *world = view->world;
    const uint8_t background = (uint8_t)world->record->background;
    const Rect shown =
        clip_surround(target, world_size(world), point_add(view->camera, corner), background);
    const Surface window = surface_window(target, shown);
    corner = point_add(corner, rect_corner(shown));
    if (end == 0 || !plane_covers(&world->planes[0], surface_size(&window),
                                  point_add(view->scrolls[0], corner)))
        surface_clear(&window, background);
    for (int i = 0; i < end; i++)
        draw_plane(&window, view, corner, i, false);
}

void view_paint_over(const Surface *target, const View *view, Point corner, int first, int end)
{
    if (first == end)
        return;
    Rect world = view_world_area(view);
    world.x -= corner.x;
    world.y -= corner.y;
    const Rect shown = rect_intersect(world, surface_bounds(target));
    const Surface window = surface_window(target, shown);
    /* With SSE2, drawing a cell is about as quick as finding out that it is hidden. */
    for (int i = first; i < end; i++)
        draw_plane(&window, view, point_add(corner, rect_corner(shown)), i,
                   target->tier == TIER_BASE);
}
