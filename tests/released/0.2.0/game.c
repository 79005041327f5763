/* Walk with the arrow keys and pick up the gems. Esc switches the PC off. */
#include <tileboot.h>

void game_main(void)
{
    World *world = world_load("level");
    Layer *gems = world_layer(world, "gems");
    View *view = view_open(world, surface_size(screen()));
    const Sprite *hero = sprite_load("hero");
    Rect box = world_object(world, "start")->box;
    Flip facing = FLIP_NONE;
    int score = 0;
    music_start(sound_load("music"), 0);

    while (!key_pressed(KEY_ESCAPE)) {
        view_centre_on(view, rect_centre(box));
        view_draw_background(screen(), view);
        sprite_draw(screen(), hero, view_to_screen(view, rect_corner(box)), facing);
        view_draw_foreground(screen(), view);
        surface_fill(screen(), (Rect){4, 4, 72, 15}, COLOUR_BLUE);
        text_print(screen(), &font_default, (Point){8, 8}, COLOUR_WHITE, "Gems: %d", score);

        for (int ticks = frame_present(); ticks > 0; ticks--) {
            Point step = input_direction();
            world_move(world, &box, step);
            if (step.x != 0)
                facing = step.x < 0 ? FLIP_X : FLIP_NONE;

            Point cell = world_cell_at(world, rect_centre(box));
            if (layer_tile(gems, cell)) {
                layer_set_tile(gems, cell, NULL);
                sound_start(sound_load("gem"), (SoundStyle){0});
                score++;
            }
            view_tick(view);
        }
    }
}
