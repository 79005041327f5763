/* The screens that are shown over the level. Each runs until the player is done with it. */
#pragma once

#include "game/demo/platformer/attempt.h"
#include "game/demo/platformer/saved.h"
#include "game/shell/controls.h"

/* Returns this level if the player starts it, or another as soon as the pointer moves there. */
int show_title(Attempt *attempt);

typedef enum {
    PAUSE_RESUME,
    PAUSE_RESTART,
    PAUSE_TIMES,
    PAUSE_OPTIONS,
    PAUSE_LEAVE,
    PAUSE_COUNT
} PauseChoice;

/* It shows the times and the options itself, and returns any other choice. */
PauseChoice show_pause(const Attempt *attempt);

/* It saves what the player changes, even if the scene ends on the way. */
void show_options(const Attempt *attempt);

/* Sets the volumes, and brings the help up to date with the keys. Returns the help's text. */
const char *options_apply(void);

/* The banner, and after a win the best times, with a name for a new one. */
void show_ending(Attempt *attempt);

static inline const char *keyboard_name(Action action)
{
    return key_name(saved.options.keys.of[action][DEVICE_KEYBOARD]);
}

static inline bool pressed_pause(void)
{
    return action_pressed(&saved.options.keys, ACTION_PAUSE);
}

static inline bool pressed_confirm(void)
{
    return controls_action_pressed() || controls_start_pressed();
}

static inline bool any_repeated(Key arrow, Key number, Key cross)
{
    return key_repeated(arrow) || key_repeated(number) || key_repeated(cross);
}

/* -1, 0 or 1 on each axis: when a direction is pressed, and again and again while it is held. */
static inline Point menu_direction(void)
{
    return (Point){any_repeated(KEY_RIGHT, KEY_PAD_6, KEY_GAMEPAD_RIGHT) -
                       any_repeated(KEY_LEFT, KEY_PAD_4, KEY_GAMEPAD_LEFT),
                   any_repeated(KEY_DOWN, KEY_PAD_2, KEY_GAMEPAD_DOWN) -
                       any_repeated(KEY_UP, KEY_PAD_8, KEY_GAMEPAD_UP)};
}

/* The pause key also closes a menu, unless the player has made it one that menus need. */
static inline bool pressed_back(void)
{
    const Point direction = menu_direction();
    return pressed_pause() && !controls_action_pressed() && !key_pressed(KEY_ENTER) &&
           direction.x == 0 && direction.y == 0;
}

/* The line of a menu of `count` that is chosen after this frame's keys. */
static inline int move_pointer(int line, int count)
{
    return int_clamp(line + menu_direction().y, 0, count - 1);
}
