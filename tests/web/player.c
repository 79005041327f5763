/* Logs the input that reaches a game. T plays a tone, P panics, and Esc ends it. */
#include <tileboot.h>

static void log_key(Key key, const char *name, int gamepad)
{
    if (key_pressed(key))
        log_print("pressed %s %d", name, gamepad);
    if (key_released(key))
        log_print("released %s %d", name, gamepad);
}

static void log_gamepad(int gamepad)
{
    static const char *const names[GAMEPAD_KEY_COUNT] = {
        "up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "select", "start"};
    static bool were_connected[GAMEPADS_MAX + 1];
    static Point sticks[GAMEPADS_MAX + 1];
    for (int i = 0; i < GAMEPAD_KEY_COUNT; i++)
        log_key(gamepad_key(gamepad, (Key)(KEY_GAMEPAD_UP + i)), names[i], gamepad);
    if (gamepad_connected(gamepad) != were_connected[gamepad])
        log_print("%s %d", gamepad_connected(gamepad) ? "plugged" : "unplugged", gamepad);
    were_connected[gamepad] = gamepad_connected(gamepad);
    const Point stick = gamepad_stick(gamepad);
    if (stick.x != sticks[gamepad].x || stick.y != sticks[gamepad].y)
        log_print("stick %d at %d,%d", gamepad, stick.x, stick.y);
    sticks[gamepad] = stick;
}

void game_main(void)
{
    bool had_mouse = false, had_keyboard = true;
    while (!key_pressed(KEY_ESCAPE)) {
        surface_clear(screen(), COLOUR_BLUE);
        frame_present();
        for (Key key = KEY_ESCAPE; key < KEY_MOUSE_LEFT; key++)
            log_key(key, "key", key);
        for (Key key = KEY_MOUSE_LEFT; key <= KEY_MOUSE_MIDDLE; key++)
            if (key_pressed(key))
                log_print("button %d at %d,%d", key - KEY_MOUSE_LEFT, mouse_position().x,
                          mouse_position().y);
        for (int gamepad = 1; gamepad <= GAMEPADS_MAX; gamepad++)
            log_gamepad(gamepad);
        if (mouse_in_use() != had_mouse)
            log_print("mouse %s", mouse_in_use() ? "here" : "away");
        had_mouse = mouse_in_use();
        if (input_has_keyboard() != had_keyboard)
            log_print("keyboard %s", input_has_keyboard() ? "here" : "away");
        had_keyboard = input_has_keyboard();
        if (*input_typed_text())
            log_print("typed %s", input_typed_text());
        if (key_pressed(KEY_T))
            sound_tone(1000, 600 * TICKS_PER_SECOND);
        if (key_pressed(KEY_P))
            panic("on request");
    }
}
