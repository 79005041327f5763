/* The title, with the levels to choose from and who is fastest at each. */
#include "game/demo/platformer/kept.h"
#include "game/demo/platformer/levels.h"
#include "game/demo/platformer/panels.h"
#include "game/demo/platformer/screens.h"
#include "game/shell/shell.h"

#include <stdio.h>

enum { MENU_X = 50, TIME_X = 200, NAME_X = 208, NAME_MARGIN = 16, TEXT_HEIGHT = LINE_HEIGHT + 2 };

static const Rect PROMPT = {52, 58, 216, TEXT_HEIGHT};
static const Rect MENU = {44, 130, 232, (LEVEL_COUNT - 1) * LINE_HEIGHT + TEXT_HEIGHT};

/* The menu, and room for the widest name. */
static Rect around_menu(const Surface *field)
{
    return (Rect){MENU.x, MENU.y, field->width - MENU.x - NAME_MARGIN, MENU.height};
}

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
    const Surface *field = &attempt->picture.field;
    Kept prompt = kept_new(field, PROMPT), menu = kept_new(field, around_menu(field));
    const char *shown_key = NULL;
    int level = attempt->level;
    do {
        attempt_draw(attempt);
        picture_draw_banner(&attempt->picture, "title");
        const char *key = controls_prompt("Space", "A");
        prompt.is_valid &= key == shown_key;
        shown_key = key;
        if (!kept_show(&prompt)) {
            draw_prompt(field, key, level);
            kept_note(&prompt);
        }
        if (!kept_show(&menu)) {
            draw_menu(field, level);
            kept_note(&menu);
        }
        attempt_next_frame(attempt);
        level = move_pointer(level, LEVEL_COUNT);
    } while (shell_running() && level == attempt->level && !pressed_confirm());
    return level;
}
