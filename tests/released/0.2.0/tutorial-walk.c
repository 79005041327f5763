#include <tileboot.h>

void game_main(void)
{
    World *world = world_load("level");
    View *view = view_open(world, surface_size(screen()));
    const Sprite *hero = sprite_load("hero");
    Rect box = world_object(world, "start")->box;

    while (!key_pressed(KEY_ESCAPE)) {
        view_centre_on(view, rect_centre(box));
        view_draw_background(screen(), view);
        sprite_draw(screen(), hero, view_to_screen(view, rect_corner(box)), FLIP_NONE);
        view_draw_foreground(screen(), view);

        for (int ticks = frame_present(); ticks > 0; ticks--) {
            world_move(world, &box, input_direction());
            view_tick(view);
        }
    }
}
