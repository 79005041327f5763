#include "kernel/input/state.h"

#include "formats/log_lines.h"
#include "kernel/log/log.h"

#include <tileboot/system.h>

static InputState now;
static bool is_recording;
static int recorded_frames;
static InputEvent
    unlogged; /* the last event waits, since its key may come up next; frame 0 if none */

const InputState *state_now(void)
{
    return &now;
}

void state_init(Size screen, const Keymap *keymap, bool record)
{
    now = (InputState){
        .screen = screen,
        .keymap = keymap,
        .mouse = rect_centre(rect_at((Point){0, 0}, screen)),
    };
    is_recording = record;
}

void state_record_after(int frame)
{
    recorded_frames = frame;
}

void state_begin_frame(int frame, int ticks)
{
    now.frame = frame;
    now.ticks = ticks;
    now.held_before = now.keys.held;
    now.struck_before = now.keys.struck;
    now.caps_lock_before = now.caps_lock;
    now.keys.struck = (KeySet){0};
    now.keys.change_count = 0;
    now.moved = false;
    now.page = (PageInput){0};
}

static void log_last_event(void)
{
    if (unlogged.frame > 0) {
        const RecordingLine line = recording_format(&unlogged);
        if (!log_report(SERIAL_INPUT "%s", line.text))
            panic("the serial port has stalled, so the recording cannot go on");
    }
    unlogged.frame = 0;
}

static void record(InputEvent event)
{
    if (!is_recording || now.frame <= recorded_frames)
        return;
    if (unlogged.frame > 0 && unlogged.action == INPUT_DOWN && event.action == INPUT_UP &&
        unlogged.key == event.key) {
        unlogged.action = INPUT_TAP;
        return;
    }
    log_last_event();
    unlogged = event;
    unlogged.frame = now.frame;
}

static void change_key(Key key, bool down)
{
    if (keys_contain(&now.keys.held, key) == down)
        return;
    keys_change(&now.keys, key, down);
    if (down && key == KEY_CAPS_LOCK)
        now.caps_lock = !now.caps_lock;
    if (down && key >= KEY_GAMEPAD_UP)
        now.gamepads[(key - KEY_GAMEPAD_UP) / GAMEPAD_KEY_COUNT].connected = true;
    record((InputEvent){.action = down ? INPUT_DOWN : INPUT_UP, .key = key});
}

static void unplug(int gamepad)
{
    for (Key key = KEY_GAMEPAD_UP; key <= KEY_GAMEPAD_START; key++)
        change_key(keys_of_gamepad(gamepad, key), false);
    now.gamepads[gamepad - 1] = (GamepadState){0};
}

void state_apply(InputEvent event)
{
    switch (event.action) {
    case INPUT_DOWN:
    case INPUT_UP:
        change_key(event.key, event.action == INPUT_DOWN);
        return;
    case INPUT_TAP:
        change_key(event.key, true);
        change_key(event.key, false);
        return;
    case INPUT_MOUSE:
        now.mouse = event.position = (Point){int_clamp(event.position.x, 0, now.screen.width - 1),
                                             int_clamp(event.position.y, 0, now.screen.height - 1)};
        now.mouse_used = now.moved = true;
        break;
    case INPUT_STICK:
        now.gamepads[event.gamepad - 1] = (GamepadState){true, event.position};
        now.moved = true;
        break;
    case INPUT_PLUG:
        now.gamepads[event.gamepad - 1].connected = true;
        break;
    case INPUT_UNPLUG:
        unplug(event.gamepad);
        break;
    }
    record(event);
}

void state_take_from_page(PageInput page)
{
    if (!is_recording)
        now.page = page;
}

void state_end_frame(void)
{
    log_last_event();
}
