/* The status bar: hearts, coins and the time. */
#pragma once

#include "game/demo/platformer/game.h"

enum { BAR_HEIGHT = 16 };

typedef struct {
    const Sheet *icons;
    Surface background;
} Bar;

Bar bar_load(void);
void bar_draw(const Bar *bar, const Surface *stage, const Game *game);
