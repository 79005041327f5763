#include "kernel/input/browser.h"

#include "drivers/pc/browser.h"
#include "kernel/input/gamepads.h"

#include <tileboot/system.h>

static Keys buttons;
static Gamepads gamepads;
static int numbers[GAMEPADS_MAX]; /* of the gamepad in each of the page's places, or 0 */

static void open(void)
{
    if (browser_is_present())
        log_print("browser: found");
}

static void take_pointer(const BrowserInput *given, DeviceInput *input)
{
    for (int i = 0; i <= KEY_MOUSE_MIDDLE - KEY_MOUSE_LEFT; i++) {
        const Key key = (Key)(KEY_MOUSE_LEFT + i);
        if (given->struck >> i & 1) {
            keys_change(&buttons, key, false);
            keys_change(&buttons, key, true);
        }
        keys_change(&buttons, key, given->held >> i & 1);
    }
    keys_hand_over(&buttons, &input->keys);
    if (given->has_moved) {
        input->has_position = true;
        input->position = given->position;
    }
}

static void take_gamepad(const BrowserGamepad *given, int *number)
{
    if (!given->is_connected) {
        gamepads_detach(&gamepads, *number);
        *number = 0;
        return;
    }
    if (*number == 0)
        *number = gamepads_attach(&gamepads);
    gamepads_change(&gamepads, *number, (GamepadReport){(uint16_t)given->buttons, given->stick});
}

static void collect(DeviceInput *input)
{
    if (!browser_is_present())
        return;
    static BrowserInput given; /* the game reads its text later in the frame */
    given = browser_input();
    input->page = (PageInput){given.typed, given.is_away, given.has_touch_controls};
    take_pointer(&given, input);
    for (int i = 0; i < GAMEPADS_MAX; i++)
        take_gamepad(&given.gamepads[i], &numbers[i]);
    gamepads_hand_over(&gamepads, input);
}

static bool has_keyboard(void)
{
    return false;
}

const InputSource browser_source = {.open = open, .collect = collect, .has_keyboard = has_keyboard};
