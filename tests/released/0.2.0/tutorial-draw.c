#include <tileboot.h>

void game_main(void)
{
    Point ball = {160, 100};

    while (!key_pressed(KEY_ESCAPE)) {
        surface_clear(screen(), COLOUR_BLUE);
        shape_disc(screen(), ball, 12, COLOUR_YELLOW);
        text_draw(screen(), &font_default, (Point){8, 8}, COLOUR_WHITE, "Arrows move the ball");

        for (int ticks = frame_present(); ticks > 0; ticks--)
            ball = point_add(ball, input_direction());
    }
}
