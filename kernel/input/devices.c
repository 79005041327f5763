#include "kernel/input/devices.h"

#include "kernel/input/state.h"

static KeySet last_held;
static GamepadState last_gamepads[GAMEPADS_MAX];

void devices_init(void)
{
    last_held = (KeySet){0};
    for (int i = 0; i < GAMEPADS_MAX; i++)
        last_gamepads[i] = (GamepadState){0};
}

static bool differ(Point a, Point b)
{
    return a.x != b.x || a.y != b.y;
}

static void apply_mouse(const DeviceInput *input)
{
    const InputState *now = state_now();
    Point at = now->mouse;
    if (input->has_position)
        at = (Point){input->position.x * now->screen.width / (TABLET_POSITION_MAX + 1),
                     input->position.y * now->screen.height / (TABLET_POSITION_MAX + 1)};
    at = point_add(at, input->movement);
    if (differ(at, now->mouse))
        state_apply((InputEvent){.action = INPUT_MOUSE, .position = at});
}

/* A stroke counts even if another device, or a replay, holds the key already. */
static void apply_key(Key key, bool down)
{
    state_apply((InputEvent){.action = INPUT_UP, .key = key});
    if (down)
        state_apply((InputEvent){.action = INPUT_DOWN, .key = key});
}

static bool is_held_by_another_device(const Keys *keys, int release)
{
    const Key key = keys->changes[release].key;
    for (int i = release + 1; i < keys->change_count; i++)
        if (keys->changes[i].key == key)
            return false;
    return keys_contain(&keys->held, key);
}

static void apply_keys(const Keys *keys)
{
    for (int i = 0; i < keys->change_count; i++)
        if (keys->changes[i].down || !is_held_by_another_device(keys, i))
            apply_key(keys->changes[i].key, keys->changes[i].down);

    /* The list lacks what did not fit, and the keys of a device that has gone. */
    const Keys *now = &state_now()->keys;
    for (int word = 0; word < KEY_WORDS; word++) {
        uint32_t changed =
            keys->struck.words[word] | (last_held.words[word] & ~keys->held.words[word]);
        for (Key key = (Key)(word * KEY_WORD_BITS); changed != 0; key++, changed >>= 1) {
            if (!(changed & 1))
                continue;
            if (keys_contain(&keys->struck, key) && !keys_contain(&now->struck, key))
                apply_key(key, true);
            if (keys_contain(&keys->held, key) != keys_contain(&now->held, key))
                apply_key(key, keys_contain(&keys->held, key));
        }
    }
    last_held = keys->held;
}

/* `was_connected` is from before this frame's keys, since a key implies its gamepad. */
static void apply_gamepad(int number, GamepadState device, bool was_connected)
{
    const GamepadState *now = &state_now()->gamepads[number - 1];
    GamepadState *last = &last_gamepads[number - 1];
    if (device.connected && !now->connected)
        state_apply((InputEvent){.action = INPUT_PLUG, .gamepad = number});
    if (device.connected && differ(device.stick, last->stick))
        state_apply(
            (InputEvent){.action = INPUT_STICK, .gamepad = number, .position = device.stick});
    if (!device.connected && now->connected && (last->connected || !was_connected))
        state_apply((InputEvent){.action = INPUT_UNPLUG, .gamepad = number});
    *last = device;
}

void devices_apply(const DeviceInput *input)
{
    bool were_connected[GAMEPADS_MAX];
    for (int i = 0; i < GAMEPADS_MAX; i++)
        were_connected[i] = state_now()->gamepads[i].connected;
    state_take_from_page(input->page);
    apply_mouse(input);
    apply_keys(&input->keys);
    for (int i = 0; i < GAMEPADS_MAX; i++)
        apply_gamepad(i + 1, input->gamepads[i], were_connected[i]);
}

void devices_take_over(const DeviceInput *input)
{
    for (int i = 0; i < GAMEPADS_MAX; i++)
        last_gamepads[i] = state_now()->gamepads[i];
    devices_apply(input);
    for (Key key = KEY_ESCAPE; key < KEY_COUNT; key++)
        if (keys_contain(&input->keys.held, key) != keys_contain(&state_now()->keys.held, key))
            apply_key(key, keys_contain(&input->keys.held, key));
}

void devices_ignore(const DeviceInput *input)
{
    last_held = input->keys.held;
}
