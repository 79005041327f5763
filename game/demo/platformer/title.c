/* The title: a menu of the levels, with who is fastest at each, and the options. */
#include "game/demo/platformer/levels.h"
#include "game/demo/platformer/panels.h"
#include "game/demo/platformer/screens.h"
#include "game/shell/overlay.h"
#include "game/shell/shell.h"

#include <stdio.h>

enum { MENU_X = 50, TIME_X = 200, NAME_X = 208, TEXT_HEIGHT = LINE_HEIGHT + 2 };

/* The menu has the levels, and then this line. */
enum { OPTIONS_LINE = LEVEL_COUNT };

/* Its lines are set close, so that it hides little of the fox while it makes way for the hint. */
enum { MENU_STEP = LINE_HEIGHT - 1, MENU_HEIGHT = OPTIONS_LINE * MENU_STEP + TEXT_HEIGHT };

static const Rect PROMPT = {52, 58, 216, TEXT_HEIGHT};
static const Rect MENU = {44, 130, 232, MENU_HEIGHT};

static void draw_prompt(const Surface *field, const char *key, int line)
{
    char prompt[64];
    (void)snprintf(prompt, sizeof prompt, "Press %s, and %s!", key,
                   line == OPTIONS_LINE ? "tune the game" : LEVELS[line].goal);
    draw_glass(field, PROMPT);
    draw_words(field, (Point){field->width / 2, PROMPT.y}, ALIGN_CENTRE, INK_PLAIN, prompt);
}

static void draw_menu(const Surface *field, int chosen)
{
    Rect menu = MENU;
    menu.y = int_min(menu.y, field->height - overlay_hint_height() - menu.height);
    draw_glass(field, menu);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        const int y = menu.y + level * MENU_STEP;
        const BestTime *best = times_of(level);
        draw_choice(field, (Point){MENU_X, y}, LEVELS[level].name, level == chosen);
        draw_words(field, (Point){TIME_X, y}, ALIGN_RIGHT, INK_DIM,
                   best->ticks > 0 ? time_text(best->ticks) : "-:--.--");
        draw_words(field, (Point){NAME_X, y}, ALIGN_LEFT, INK_DIM, best->name);
    }
    draw_choice(field, (Point){MENU_X, menu.y + OPTIONS_LINE * MENU_STEP}, "Options",
                chosen == OPTIONS_LINE);
}

int show_title(Attempt *attempt)
{
    int line = attempt->level;
    while (shell_running()) {
        const Surface *field = attempt_draw(attempt);
        picture_draw_banner(&attempt->picture, "title");
        draw_prompt(field, controls_prompt("Space", "A"), line);
        draw_menu(field, line);
        attempt_next_frame(attempt);
        line = move_pointer(line, OPTIONS_LINE + 1);
        if (line != OPTIONS_LINE && (line != attempt->level || pressed_confirm()))
            return line;
        if (pressed_confirm())
            show_options(attempt);
    }
    return attempt->level;
}
