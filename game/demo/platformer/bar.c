#include "game/demo/platformer/bar.h"

#include "game/demo/platformer/panels.h"

#include <stdio.h>

/* Places on status.png. */
enum { HEARTS_X = 8, HEART_SPACING = 12, COIN_X = 130, COINS_X = 150, TIME_X = 306, TEXT_Y = 1 };

Bar bar_load(void)
{
    return (Bar){.icons = sheet_load("icons"), .background = surface_borrow("status")};
}

static void draw_icon(const Bar *bar, const Surface *stage, const char *name, int x)
{
    const Sprite *icon = sheet_frame(bar->icons, sheet_find(bar->icons, name));
    sprite_draw(stage, icon, (Point){x, 0}, FLIP_NONE);
}

void bar_draw(const Bar *bar, const Surface *stage, const Game *game)
{
    surface_put(stage, &bar->background, (Point){0, 0}, PUT_PSET);
    for (int i = 0; i < HEARTS_MAX; i++)
        draw_icon(bar, stage, i < game->hearts ? "heart" : "lost_heart",
                  HEARTS_X + i * HEART_SPACING);

    char text[32];
    draw_icon(bar, stage, "coin", COIN_X);
    (void)snprintf(text, sizeof text, "%02d/%d", game->coins, game->coins_in_all);
    draw_words(stage, (Point){COINS_X, TEXT_Y}, ALIGN_LEFT, INK_PLAIN, text);

    const int seconds = game->ticks / TICKS_PER_SECOND;
    (void)snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    draw_words(stage, (Point){TIME_X, TEXT_Y}, ALIGN_RIGHT, INK_PLAIN, text);
}
