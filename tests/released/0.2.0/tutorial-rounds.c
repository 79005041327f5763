#include <tileboot.h>

enum { SECONDS = 45 };

static int count_tiles(const World *world, const Layer *layer)
{
    Size size = world_size(world);
    Point last = world_cell_at(world, (Point){size.width - 1, size.height - 1});
    int count = 0;
    for (int y = 0; y <= last.y; y++)
        for (int x = 0; x <= last.x; x++)
            count += layer_tile(layer, (Point){x, y}) != NULL;
    return count;
}

static void show_ending(const char *message)
{
    surface_fill(screen(), (Rect){80, 80, 160, 40}, COLOUR_BLUE);
    text_print(screen(), &font_default, (Point){88, 92}, COLOUR_WHITE, "%s\nEnter plays again",
               message);
    while (!key_pressed(KEY_ENTER) && !key_pressed(KEY_ESCAPE))
        frame_present();
}

static void play_round(void)
{
    World *world = world_load("level");
    Layer *gems = world_layer(world, "gems");
    View *view = view_open(world, surface_size(screen()));
    const Sprite *hero = sprite_load("hero");
    Rect box = world_object(world, "start")->box;
    int gems_left = count_tiles(world, gems);
    int ticks_left = SECONDS * TICKS_PER_SECOND;

    while (gems_left > 0 && ticks_left > 0 && !key_pressed(KEY_ESCAPE)) {
        view_centre_on(view, rect_centre(box));
        view_draw_background(screen(), view);
        sprite_draw(screen(), hero, view_to_screen(view, rect_corner(box)), FLIP_NONE);
        view_draw_foreground(screen(), view);
        surface_fill(screen(), (Rect){0, 0, 320, 12}, COLOUR_BLUE);
        text_print(screen(), &font_default, (Point){8, 2}, COLOUR_WHITE, "Gems left: %d   Time: %d",
                   gems_left, ticks_left / TICKS_PER_SECOND);

        for (int ticks = frame_present(); ticks > 0; ticks--) {
            world_move(world, &box, input_direction());
            Point cell = world_cell_at(world, rect_centre(box));
            if (layer_tile(gems, cell)) {
                layer_set_tile(gems, cell, NULL);
                log_print("gem at %d,%d", cell.x, cell.y);
                gems_left--;
            }
            view_tick(view);
            ticks_left--;
        }
    }

    show_ending(gems_left == 0 ? "You found them all" : "Out of time");
}

void game_main(void)
{
    while (!key_pressed(KEY_ESCAPE))
        scene_run(play_round);
}
