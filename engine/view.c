#include "engine/view.h"
#include "engine/clip.h"
#include <tileboot/fixed.h>
#include <tileboot/memory.h>

View *view_open(World *world, Size size)
{
    View *view = memory_alloc(sizeof(View));
    view->world = world;
    view->size = (Size){int_max(size.width, 0), int_max(size.height, 0)};
    view->scrolls = memory_alloc((size_t)world->plane_count * sizeof(Point));
    view->clocks = memory_alloc(world->record->clocks.count * sizeof(Clock));
    view->cache = view_cache_new(world, view->size);
    view_move_to(view, (Point){0, 0});
    return view;
}

Point view_camera(const View *view)
{
    return view->camera;
}

static int limit_camera(int camera, int view_size, int world_size)
{
    const int spare = world_size - view_size;
    return spare >= 0 ? int_clamp(camera, 0, spare) : spare / 2;
}

void view_move_to(View *view, Point camera)
{
    const PackWorld *world = view->world->record;
    view->camera.x = limit_camera(camera.x, view->size.width, world->width);
    view->camera.y = limit_camera(camera.y, view->size.height, world->height);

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
    const PackList *timings = pack_items(&view->world->record->clocks);
    const uint32_t now = clock_milliseconds(++view->ticks);
    for (uint32_t i = 0; i < view->world->record->clocks.count; i++)
        view->cache.animated |= clock_update(&view->clocks[i], &timings[i], now);
}

void view_draw_planes(const Surface *target, const View *view, Point corner, int first, int end)
{
    for (int i = first; i < end; i++) {
        const PlaneMoment moment = {&view->world->planes[i], view->clocks};
        plane_draw(target, &moment, point_add(view->scrolls[i], corner));
    }
}

void view_cover(const Surface *target, const View *view, Point corner, int end)
{
    const World *world = view->world;
    if (end == 0 ||
        !plane_covers(&world->planes[0], surface_size(target), point_add(view->scrolls[0], corner)))
        surface_clear(target, (uint8_t)world->record->background);
    view_draw_planes(target, view, corner, 0, end);
}

/* Fills in around the world, and returns the area that is left for it. */
static Rect surround(const Surface *target, const View *view, Point corner)
{
    const Surface frame = {target->pixels,
                           int_min(target->width, view->size.width),
                           int_min(target->height, view->size.height - corner.y),
                           target->pitch,
                           target->tier,
                           NULL};
    return clip_surround(&frame, world_size(view->world), point_add(view->camera, corner),
                         (uint8_t)view->world->record->background);
}

void view_draw_displaced(const Surface *target, const View *view, Point corner)
{
    const Rect shown = surround(target, view, corner);
    const Surface window = surface_window(target, shown);
    view_cover(&window, view, point_add(corner, rect_corner(shown)), view->world->plane_count);
}

/* The part of the target that the world covers. */
static Surface world_window(const Surface *target, const View *view)
{
    return surface_window(target, rect_at(view_margin(view), view->cache.ring.size));
}

void view_draw_background(const Surface *target, View *view)
{
    if (target->camera_hint)
        *target->camera_hint = view->camera;
    if (rect_is_empty(surround(target, view, (Point){0, 0})))
        return;
    const Surface window = world_window(target, view);
    view_cache_draw(&window, view);
    view_draw_planes(&window, view, view_margin(view), view->cache.plane_count,
                     view->world->background_count);
}

void view_draw_foreground(const Surface *target, View *view)
{
    const World *world = view->world;
    if (world->background_count == world->plane_count)
        return;
    const Surface window = world_window(target, view);
    view_draw_planes(&window, view, view_margin(view), world->background_count, world->plane_count);
}

void view_draw(const Surface *target, View *view)
{
    view_draw_background(target, view);
    view_draw_foreground(target, view);
}
