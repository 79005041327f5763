/* Scene `world`: a Tiled map on the whole screen. */
#include "game/shell/file_scenes.h"
#include "game/shell/playlist.h"
#include "game/shell/shell.h"
#include "game/shell/steering.h"

/* A map's properties may give the camera's start, for 320x200. Any other screen shows the same
 * place in its middle. */
static Point start_of_map(const World *world, const Surface *canvas)
{
    Properties map = world_properties(world);
    return (Point){property_int(map, "start_x", 0) - (canvas->width - STAGE_WIDTH) / 2,
                   property_int(map, "start_y", 0) - (canvas->height - STAGE_HEIGHT) / 2};
}

void map_scene(void)
{
    World *world = world_load(playlist_asset());
    const Surface *canvas = shell_open_screen(STEERING_KEY_HELP STEERING_MOUSE_HELP);
    View *view = view_open(world, surface_size(canvas));
    Steering steering = {.mouse = true};

    view_move_to(view, steering_start(start_of_map(world, canvas)));
    playlist_hint(world_size(world));
    while (shell_running()) {
        view_draw(canvas, view);
        steering_draw_pointer();
        for (int ticks = shell_present(); ticks > 0; ticks--) {
            view_move_to(view, steering_step(&steering, view_camera(view)));
            view_tick(view);
        }
    }
}
