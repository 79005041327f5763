/* A view's camera and its animation time. */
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
    view->masks = memory_alloc((size_t)world->plane_count * sizeof(VisibilityMask));
    for (int i = 0; i < world->plane_count; i++) {
        view->masks[i] = visibility_measure(world->planes[i].layout.cell, view->size);
        view->masks[i].words = memory_alloc(visibility_bytes(view->masks[i]));
    }
    view->cache = view_cache_new(world, view->size);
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

    /* Tiled's rule for parallax: planes line up when the view's centre is at the parallax origin.
     * Away from there, a plane lags behind the camera by (1 - its factor) of the distance. */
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

/* A shake jumps the camera about where the game put it, less and less far. */
enum { JOLTS = 8, TICKS_PER_JOLT = 2, PIXELS_MAX = 1 << 12, TICKS_MAX = 1 << 18 };

/* The directions of the jumps. Each is roughly opposite the one before. */
static const Point jolts[JOLTS] = {{1, 1},   {-1, 0}, {1, -1}, {0, 1},
                                   {-1, -1}, {1, 0},  {-1, 1}, {0, -1}};

/* Along one axis: the place nearest to `steady` from which the camera can jump by `reach` each way
 * and stay in the world. If the world is too small for that, its middle. */
static int centre_of_shake(int steady, int reach, int world_length, int view_length)
{
    return reach + scroll_clamp(steady - reach, world_length, view_length + 2 * reach);
}

static Point shaken_camera(const View *view)
{
    const Shake *shake = &view->shake;
    const int reach = (shake->pixels * shake->ticks_left + shake->ticks - 1) / shake->ticks;
    const Size world = world_size(view->world);
    const Point centre = {centre_of_shake(view->steady.x, reach, world.width, view->size.width),
                          centre_of_shake(view->steady.y, reach, world.height, view->size.height)};
    return point_add(centre, point_scale(jolts[view->ticks / TICKS_PER_JOLT % JOLTS], reach));
}

void view_shake(View *view, int pixels, int ticks)
{
    ticks = pixels > 0 ? int_clamp(ticks, 0, TICKS_MAX) : 0;
    view->shake = (Shake){int_min(pixels, PIXELS_MAX), ticks, ticks, shaken_camera};
    view_move_to(view, view->steady);
}
