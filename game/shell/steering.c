/* The controls that every scrolling scene shares. */
#include "game/shell/steering.h"

#include "game/shell/place.h"
#include "game/shell/shell.h"

enum { SHIFT_SPEED = 4, MOUSE_EDGE = 10, MOUSE_SPEED = 5 };

static Point key_step(void)
{
    const bool hurries = shell_shift_down() || key_down(KEY_GAMEPAD_A) || key_down(KEY_GAMEPAD_B);
    return point_scale(input_direction(), hurries ? SHIFT_SPEED : 1);
}

static int edge_direction(int position, int length)
{
    return (position >= length - MOUSE_EDGE) - (position <= MOUSE_EDGE);
}

static Point mouse_step(Steering *steering, Point keys)
{
    Point at = mouse_position();
    bool moved = at.x != steering->pointer.x || at.y != steering->pointer.y;
    steering->pointer = at;
    steering->parked = keys.x != 0 || keys.y != 0 || (steering->parked && !moved);
    if (steering->parked || !mouse_in_use())
        return (Point){0, 0};

    Point direction = {edge_direction(at.x, screen()->width),
                       edge_direction(at.y, screen()->height)};
    return point_scale(direction, MOUSE_SPEED);
}

/* Drifts diagonally. If the camera is not where the last step aimed, an edge has stopped it, so the
 * tour turns round on that axis. */
static Point tour(Steering *steering, Point camera)
{
    if (!steering->touring) {
        *steering = (Steering){steering->mouse, .touring = true, .heading = {1, 1}, .aim = camera};
    } else if (!steering->announced &&
               (camera.x == steering->aim.x || camera.y == steering->aim.y)) {
        steering->announced = true; /* the camera moved, so there is something to tour */
        shell_hint("On tour: press a key to steer");
    }
    if (camera.x != steering->aim.x)
        steering->heading.x = -steering->heading.x;
    if (camera.y != steering->aim.y)
        steering->heading.y = -steering->heading.y;
    steering->aim = point_add(camera, steering->heading);
    return steering->aim;
}

Point steering_start(Point fallback)
{
    return place_first_camera(system_options()->has_at ? system_options()->at : fallback);
}

Point steering_step(Steering *steering, Point camera)
{
    place_note_camera(camera);
    if (shell_unattended() && !place_is_kept())
        return tour(steering, camera);

    steering->touring = false;
    Point keys = key_step();
    if (steering->mouse)
        camera = point_add(camera, mouse_step(steering, keys));
    return point_add(camera, keys);
}

void steering_draw_pointer(void)
{
    if (system_options()->hud)
        mouse_draw_pointer();
}
