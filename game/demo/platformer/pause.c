/* The pause menu. Its frames only present the level, so that nothing moves and no time counts. */
#include "game/demo/platformer/panels.h"
#include "game/demo/platformer/screens.h"
#include "game/shell/shell.h"

enum { MENU_WIDTH = 112 };

static const char *const CHOICES[PAUSE_COUNT] = {"Play on", "Start again", "Best times", "Options",
                                                 "Leave"};

static void show_times(const Attempt *attempt)
{
    do {
        draw_times(attempt_draw(attempt), attempt->level, NULL, false,
                   controls_prompt("Press Space", "Press A"));
        shell_present();
    } while (shell_running() && !pressed_confirm() && !pressed_pause());
}

static void draw_menu(const Surface *field, int chosen)
{
    const Rect room = draw_panel(field, MENU_WIDTH, PAUSE_COUNT, "Paused");
    for (int i = 0; i < PAUSE_COUNT; i++)
        draw_choice(field, (Point){room.x, room.y + i * LINE_HEIGHT}, CHOICES[i], i == chosen);
}

PauseChoice show_pause(const Attempt *attempt)
{
    int chosen = PAUSE_RESUME;
    while (shell_running()) {
        draw_menu(attempt_draw(attempt), chosen);
        shell_present();
        chosen = move_pointer(chosen, PAUSE_COUNT);
        if (pressed_back())
            break;
        if (pressed_confirm() && chosen == PAUSE_TIMES)
            show_times(attempt);
        else if (pressed_confirm() && chosen == PAUSE_OPTIONS)
            show_options(attempt);
        else if (pressed_confirm())
            return (PauseChoice)chosen;
    }
    return PAUSE_RESUME;
}
