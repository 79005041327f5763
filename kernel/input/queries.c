/* The calls of <tileboot/input.h> that only read the state. */
#include "kernel/input/state.h"

#include <tileboot/system.h>

bool key_down(Key key)
{
    return keys_contain(&state_now()->keys.held, key) || key_pressed(key);
}

bool key_pressed(Key key)
{
    return keys_contain(&state_now()->keys.struck, key);
}

bool key_released(Key key)
{
    const InputState *now = state_now();
    const bool was_down =
        keys_contain(&now->held_before, key) || keys_contain(&now->struck_before, key);
    return was_down && (!key_down(key) || key_pressed(key));
}

Key input_pressed_key(void)
{
    const Keys *keys = &state_now()->keys;
    for (int i = 0; i < keys->change_count; i++)
        if (keys->changes[i].down)
            return (Key)keys->changes[i].key;
    return KEY_NONE;
}

static int any_down(Key arrow, Key gamepad, Key side, Key corner, Key other_corner)
{
    return key_down(arrow) || key_down(gamepad) || key_down(side) || key_down(corner) ||
           key_down(other_corner);
}

Point input_direction(void)
{
    const int left = any_down(KEY_LEFT, KEY_GAMEPAD_LEFT, KEY_PAD_4, KEY_PAD_7, KEY_PAD_1);
    const int right = any_down(KEY_RIGHT, KEY_GAMEPAD_RIGHT, KEY_PAD_6, KEY_PAD_9, KEY_PAD_3);
    const int up = any_down(KEY_UP, KEY_GAMEPAD_UP, KEY_PAD_8, KEY_PAD_7, KEY_PAD_9);
    const int down = any_down(KEY_DOWN, KEY_GAMEPAD_DOWN, KEY_PAD_2, KEY_PAD_1, KEY_PAD_3);
    return (Point){right - left, down - up};
}

bool mouse_in_use(void)
{
    return state_now()->mouse_used && !state_now()->page.is_mouse_away;
}

Point mouse_position(void)
{
    return state_now()->mouse;
}

static int checked(int gamepad)
{
    if (gamepad < 1 || gamepad > GAMEPADS_MAX)
        panic("there is no gamepad %d: their numbers are 1 to %d", gamepad, GAMEPADS_MAX);
    return gamepad;
}

bool gamepad_connected(int gamepad)
{
    return state_now()->gamepads[checked(gamepad) - 1].connected;
}

Key gamepad_key(int gamepad, Key key)
{
    if (key < KEY_GAMEPAD_UP || key > KEY_GAMEPAD_START)
        panic("gamepad_key: key 0x%x is not one of KEY_GAMEPAD_*", (unsigned)key);
    return keys_of_gamepad(checked(gamepad), key);
}

static int axis(int gamepad, Key less, Key more)
{
    return key_down(gamepad_key(gamepad, more)) - key_down(gamepad_key(gamepad, less));
}

Point gamepad_direction(int gamepad)
{
    return (Point){axis(gamepad, KEY_GAMEPAD_LEFT, KEY_GAMEPAD_RIGHT),
                   axis(gamepad, KEY_GAMEPAD_UP, KEY_GAMEPAD_DOWN)};
}

Point gamepad_stick(int gamepad)
{
    return state_now()->gamepads[checked(gamepad) - 1].stick;
}
