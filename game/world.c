/* Scene `world`: a Tiled map on the whole screen. */
#include "game/playlist.h"
#include "game/scenes.h"
#include "game/shell.h"
#include "game/steering.h"

/* The demo's map says where it looks its best. */
static Point opening_shot(const World *world)
{
    Properties map = world_properties(world);
    return (Point){property_int(map, "start_x", 0), property_int(map, "start_y", 0)};
}

void world_scene(void)
{
    World *world = world_load(playlist_asset());
    const Surface *canvas = shell_open_screen(STEERING_KEY_HELP STEERING_MOUSE_HELP);
    View *view = view_open(world, surface_size(canvas));
    Steering steering = {.mouse = true};

    view_move_to(view, steering_start(opening_shot(world)));
    playlist_hint();
    while (shell_running()) {
        view_draw(canvas, view);
        steering_draw_pointer();
        for (int ticks = shell_present(); ticks > 0; ticks--) {
            view_move_to(view, steering_step(&steering, view_camera(view)));
            view_tick(view);
        }
    }
}
