#include "engine/world/view.h"
#include "engine/base/owner.h"
#include "engine/base/platform.h"
#include <tileboot/fixed.h>

View *view_open(World *world, Size size)
{
    const bool owns = owner_begin("view", NULL);
    View *view = memory_alloc(sizeof(View));
    view->world = world;
    view->size = (Size){int_max(size.width, 0), int_max(size.height, 0)};
    view->scrolls = memory_alloc((size_t)world->plane_count * sizeof(Point));
    view->playheads = memory_alloc(world->record->timings.count * sizeof(Playhead));
    view->surveys = memory_alloc((size_t)world->plane_count * sizeof(Survey));
    for (int i = 0; i < world->plane_count; i++) {
        view->surveys[i] = survey_measure(world->planes[i].lattice.cell, view->size);
        view->surveys[i].words = memory_alloc(survey_bytes(view->surveys[i]));
    }
    view->cache = view_cache_new(world, view->size);
    view->motion = view_motion_new(world, view->cache.plane_count);
    owner_end(owns);
    view_move_to(view, (Point){0, 0});
    return view;
}

Point view_camera(const View *view)
{
    return view->steady;
}

void view_move_to(View *view, Point camera)
{
    const PackWorld *world = view->world->record;
    view->steady.x = scroll_clamp(camera.x, world->width, view->size.width);
    view->steady.y = scroll_clamp(camera.y, world->height, view->size.height);
    view->camera = view->shake.ticks_left > 0 ? view->shake.camera_of(view) : view->steady;

    const Point centre = rect_centre(rect_at(view->camera, view->size));
    const Point away = {centre.x - world->parallax_origin_x, centre.y - world->parallax_origin_y};
    for (int i = 0; i < view->world->plane_count; i++) {
        const PackPlane *plane = view->world->planes[i].record;
        view->scrolls[i].x =
            view->camera.x - plane->x - fixed_multiply(FIXED_ONE - plane->parallax_x, away.x);
        view->scrolls[i].y =
            view->camera.y - plane->y - fixed_multiply(FIXED_ONE - plane->parallax_y, away.y);
    }
}

void view_centre_on(View *view, Point point)
{
    view_move_to(view, (Point){int_max(point.x, 0) - view->size.width / 2,
                               int_max(point.y, 0) - view->size.height / 2});
}

Point view_to_screen(const View *view, Point point)
{
    return point_subtract(point, view->camera);
}

void view_tick(View *view)
{
    const PackList *timings = pack_items(&view->world->record->timings);
    const uint32_t now = animation_milliseconds(++view->ticks);
    for (uint32_t i = 0; i < view->world->record->timings.count; i++) {
        if (playhead_update(&view->playheads[i], &timings[i], now)) {
            view->has_stepped = true;
            view->steps++;
        }
    }
    if (view->shake.ticks_left > 0) {
        view->shake.ticks_left--;
        view_move_to(view, view->steady);
    }
}
