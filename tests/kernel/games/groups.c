/* Loads a picture that is in two palette groups, and logs the colour that the DAC gives it. */
#include <tileboot.h>

static void log_shown(const char *when, const Surface *picture)
{
    Palette shown;
    frame_present();
    screen_read_palette(&shown);
    const Colour colour = shown.colours[surface_read(picture, (Point){0, 0})];
    log_print("%s: %d %d %d", when, colour.red, colour.green, colour.blue);
}

static void fade_to_black(const Palette *full, int step)
{
    palette_fade(screen_palette(), full, &(Palette){0}, step, 4);
}

static void menu(void)
{
    surface_load("night");
    frame_present();
}

static void fade_out(void)
{
    surface_load("night");
    const Palette night = *screen_palette();
    for (int step = 1; step <= 4; step++) {
        fade_to_black(&night, step);
        frame_present();
    }
}

/* Its first frame comes before its first step. */
static void fade_in(void)
{
    const Surface hero = surface_load("hero");
    const Palette full = *screen_palette();
    log_shown("between two fades", &hero);
    fade_to_black(&full, 2);
    log_shown("fading in", &hero);
}

static void wait_in_the_dark(void)
{
    asset_choose_palette(ASSET_PICTURE, "day");
    const Surface hero = surface_load("hero");
    frame_present();
    log_shown("waiting to fade in", &hero);
}

static void try_scenes(void)
{
    surface_load("day");
    const Surface hero = surface_load("hero");
    const Palette day = *screen_palette();
    fade_to_black(&day, 1);
    scene_run(menu);
    log_shown("after a menu", &hero);
    *screen_palette() = day;
    frame_present();
    log_print("the same group: %d", *surface_load("hero").pixels == *hero.pixels);

    scene_run(fade_out);
    scene_run(fade_in);
    scene_run(fade_out);
    scene_run(wait_in_the_dark);
    frame_present();
    log_shown("after the fades", &hero);
    fade_to_black(&day, 2);
    frame_present();
    surface_load("hero");
    log_shown("loading sets the palette again", &hero);
}

void game_main(void)
{
    log_print("pictures: %s %s %s %d", asset_name(ASSET_PICTURE, 0), asset_name(ASSET_PICTURE, 1),
              asset_name(ASSET_PICTURE, 2), asset_name(ASSET_PICTURE, 3) != NULL);
    const Surface by_day = surface_load("hero");
    log_shown("first group", &by_day);
    const Surface mix = surface_new((Size){1, 1});
    surface_clear(&mix, *by_day.pixels);
    surface_fill_translucent(&mix, surface_bounds(&mix), COLOUR_BLACK,
                             translucency_new(screen_palette(), FIXED_ONE / 2));
    log_shown("in shadow", &mix);
    surface_load("night");
    const Palette night = *screen_palette();
    const Surface by_night = surface_load("hero");
    log_shown("second group", &by_night);
    log_print("indices differ: %d", *by_day.pixels != *by_night.pixels);

    fade_to_black(&night, 2);
    surface_load("hero");
    surface_load("night");
    log_shown("in a fade", &by_night);
    fade_to_black(&night, 4);
    log_shown("faded", &by_night);
    surface_load("hero");
    log_shown("loaded in the dark", &by_night);

    fade_to_black(asset_choose_palette(ASSET_PICTURE, "day"), 3);
    frame_present();
    const Surface chosen = surface_load("hero");
    frame_present();
    log_shown("left to the game", &chosen);
    surface_load("night");
    log_shown("another group", &by_night);
    try_scenes();
}
