#include "game/demo/platformer/keys.h"

enum { USUAL_MAX = 5 };

/* The default key, and then the spare ones. */
static const uint16_t USUAL[ACTION_COUNT][DEVICE_COUNT][USUAL_MAX] = {
    [ACTION_LEFT] = {{KEY_LEFT, KEY_PAD_4, KEY_PAD_7, KEY_PAD_1}, {KEY_GAMEPAD_LEFT}},
    [ACTION_RIGHT] = {{KEY_RIGHT, KEY_PAD_6, KEY_PAD_9, KEY_PAD_3}, {KEY_GAMEPAD_RIGHT}},
    [ACTION_JUMP] = {{KEY_SPACE, KEY_UP, KEY_PAD_8, KEY_PAD_7, KEY_PAD_9},
                     {KEY_GAMEPAD_A, KEY_GAMEPAD_B, KEY_GAMEPAD_UP}},
    [ACTION_PAUSE] = {{KEY_P}, {KEY_GAMEPAD_START}},
};

Keys default_keys(void)
{
    Keys keys;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (Device device = 0; device < DEVICE_COUNT; device++)
            keys.of[action][device] = USUAL[action][device][0];
    return keys;
}

Device key_device(Key key)
{
    if (key >= KEY_GAMEPAD_UP && key <= KEY_GAMEPAD_START)
        return DEVICE_GAMEPAD;
    return key < KEY_MOUSE_LEFT && *key_name(key) != '\0' ? DEVICE_KEYBOARD : DEVICE_COUNT;
}

bool key_can_be_bound(Key key)
{
    switch (key) {
    case KEY_ESCAPE:
    case KEY_TAB:
    case KEY_F1:
    case KEY_F2:
    case KEY_M:
    case KEY_GAMEPAD_X:
    case KEY_GAMEPAD_Y:
    case KEY_GAMEPAD_LEFT_SHOULDER:
    case KEY_GAMEPAD_RIGHT_SHOULDER:
    case KEY_GAMEPAD_SELECT:
        return false;
    default:
        return key_device(key) != DEVICE_COUNT;
    }
}

/* ACTION_COUNT if the key is free. */
static Action action_of(const Keys *keys, Device device, Key key)
{
    Action action = 0;
    while (action < ACTION_COUNT && keys->of[action][device] != key)
        action++;
    return action;
}

void keys_bind(Keys *keys, Action action, Key key)
{
    const Device device = key_device(key);
    const Action other = action_of(keys, device, key);
    if (other != ACTION_COUNT)
        keys->of[other][device] = keys->of[action][device];
    keys->of[action][device] = (uint16_t)key;
}

static bool any_key(const Keys *keys, Action action, bool (*test)(Key key))
{
    for (Device device = 0; device < DEVICE_COUNT; device++) {
        const uint16_t *usual = USUAL[action][device];
        if (test(keys->of[action][device]))
            return true;
        for (int i = 1; i < USUAL_MAX && keys->of[action][device] == usual[0]; i++)
            if (usual[i] != KEY_NONE && test(usual[i]) &&
                action_of(keys, device, usual[i]) == ACTION_COUNT)
                return true;
    }
    return false;
}

bool action_down(const Keys *keys, Action action)
{
    return any_key(keys, action, key_down);
}

bool action_pressed(const Keys *keys, Action action)
{
    return any_key(keys, action, key_pressed);
}
