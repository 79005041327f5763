/* The screens that are shown over the level. Each runs until the player is done with it. */
#pragma once

#include "game/demo/platformer/attempt.h"
#include "game/shell/controls.h"

/* Returns this level if the player starts it, or another as soon as the pointer moves there. */
int show_title(Attempt *attempt);

typedef enum { PAUSE_RESUME, PAUSE_RESTART, PAUSE_TIMES, PAUSE_LEAVE, PAUSE_COUNT } PauseChoice;

/* It shows the times itself, and returns any other choice. */
PauseChoice show_pause(const Attempt *attempt);

/* The banner, and after a win the best times, with a name for a new one. */
void show_ending(Attempt *attempt);

static inline bool pressed_pause(void)
{
    return key_pressed(KEY_P) || key_pressed(KEY_GAMEPAD_START);
}

static inline bool pressed_confirm(void)
{
    return controls_action_pressed() || controls_start_pressed();
}

/* The line of a menu of `count` that is chosen after this frame's keys. */
static inline int move_pointer(int line, int count)
{
    line += key_pressed(KEY_DOWN) || key_pressed(KEY_PAD_2) || key_pressed(KEY_GAMEPAD_DOWN);
    line -= key_pressed(KEY_UP) || key_pressed(KEY_PAD_8) || key_pressed(KEY_GAMEPAD_UP);
    return int_clamp(line, 0, count - 1);
}
