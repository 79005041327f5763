/* Paints a view's planes from their cells, without the cache. */
#include "engine/draw/clip.h"
#include "engine/world/occlusion.h"
#include "engine/world/view.h"

Survey *view_survey(const View *view, int plane)
{
    const PlaneMoment moment = {&view->world->planes[plane], view->playheads};
    survey_update(&view->surveys[plane], &moment, view->scrolls[plane],
                  moment.plane->changes ? view->world->change_count : 0,
                  moment.plane->record->animations.count > 0 ? view->steps : 0);
    return &view->surveys[plane];
}

/* On a target whose top left corner is at `corner` in the view. */
static void draw_plane(const Surface *target, const View *view, Point corner, int plane,
                       bool by_survey)
{
    const Plane *planes = view->world->planes, *cover = planes[plane].cover;
    const PlaneMoment moment = {&planes[plane], view->playheads};
    const Point scroll = point_add(view->scrolls[plane], corner);
    if (by_survey)
        occlusion_draw(target, &moment, corner, view_survey(view, plane),
                       cover ? view_survey(view, (int)(cover - planes)) : NULL);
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
