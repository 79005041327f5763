/* Gives each of a VGA's displays a reason to take over. A still picture is first a little late in
 * every frame. After the space bar, most of it changes all over in every frame, with no time
 * wasted. After another it is still again. With game.area=yes, only that part is presented. */
#include "kernel/time/clock.h"
#include "tests/kernel/games/ground.h"

static void present(void)
{
    const Rect upper = {0, 0, screen()->width, screen()->height * 3 / 4};
    frame_present_area(*system_game_option("area", "") ? upper : surface_bounds(screen()));
}

void game_main(void)
{
    const Surface ground = ground_open();
    const Surface upper =
        surface_window(screen(), (Rect){0, 0, screen()->width, screen()->height * 3 / 4});
    ground_draw(&ground, (Point){0, 0});
    frame_present();
    if (*system_game_option("area", "")) { /* this must never be seen */
        surface_clear(screen(), 1);
        surface_put(&upper, &ground, (Point){0, 0}, PUT_PSET);
        surface_put(&upper, &ground, (Point){GROUND_SIDE, 0}, PUT_PSET);
    }
    while (!key_pressed(KEY_SPACE)) {
        for (const Time start = clock_now(); clock_now() - start < clock_tick() * 11 / 10;)
            continue;
        present();
    }
    do {
        surface_clear(&upper, (uint8_t)frame_stats().frames);
        present();
    } while (!key_pressed(KEY_SPACE));
    surface_clear(&upper, 9);
    for (;;)
        present();
}
