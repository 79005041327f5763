/* The title, with the levels to choose from and who is fastest at each. */
#include "game/demo/platformer/levels.h"
#include "game/demo/platformer/panels.h"
#include "game/demo/platformer/screens.h"
#include "game/shell/shell.h"

#include <stdio.h>

enum { MENU_X = 50, TIME_X = 200, NAME_X = 208, TEXT_HEIGHT = LINE_HEIGHT + 2 };

static const Rect PROMPT = {52, 58, 216, TEXT_HEIGHT};
static const Rect MENU = {44, 130, 232, (LEVEL_COUNT - 1) * LINE_HEIGHT + TEXT_HEIGHT};

static void draw_prompt(const Surface *field, const char *key, int level)
{
    char prompt[64];
    (void)snprintf(prompt, sizeof prompt, "Press %s, and %s!", key, LEVELS[level].goal);
    draw_glass(field, PROMPT);
    draw_words(field, (Point){field->width / 2, PROMPT.y}, ALIGN_CENTRE, INK_PLAIN, prompt);
}

static void draw_menu(const Surface *field, int chosen)
{
    draw_glass(field, MENU);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const int y = MENU.y + level * LINE_HEIGHT;
        const BestTime *best = times_of(level);
        draw_choice(field, (Point){MENU_X, y}, LEVELS[level].name, level == chosen);
        draw_words(field, (Point){TIME_X, y}, ALIGN_RIGHT, INK_DIM,
                   best->ticks > 0 ? time_text(best->ticks) : "-:--.--");
        draw_words(field, (Point){NAME_X, y}, ALIGN_LEFT, INK_DIM, best->name);
    }
}

int show_title(Attempt *attempt)
{
    int level = attempt->level;
    do {
        const Surface *field = attempt_draw(attempt);
        picture_draw_banner(&attempt->picture, "title");
        draw_prompt(field, controls_prompt("Space", "A"), level);
        draw_menu(field, level);
        attempt_next_frame(attempt);
        level = move_pointer(level, LEVEL_COUNT);
    } while (shell_running() && level == attempt->level && !pressed_confirm());
    return level;
}
