/* What a player calls each key. A recording has names of its own, which follow no keymap. */
#include "formats/recording.h"
#include "kernel/input/layout.h"

/* clang-format off */
#define GAMEPAD_NAMES(gamepad) \
    (gamepad " Up"), (gamepad " Down"), (gamepad " Left"), (gamepad " Right"), \
    (gamepad " A"), (gamepad " B"), (gamepad " X"), (gamepad " Y"), \
    (gamepad " L"), (gamepad " R"), (gamepad " Select"), (gamepad " Start")

/* The keys that are not named for their character. */
static const char *const words[KEY_COUNT] = {
    [KEY_ESCAPE] = "Esc", [KEY_BACKSPACE] = "Backspace", [KEY_TAB] = "Tab", [KEY_ENTER] = "Enter",
    [KEY_SPACE] = "Space", [KEY_LEFT_SHIFT] = "Left Shift", [KEY_RIGHT_SHIFT] = "Right Shift",
    [KEY_LEFT_CTRL] = "Left Ctrl", [KEY_RIGHT_CTRL] = "Right Ctrl",
    [KEY_LEFT_ALT] = "Left Alt", [KEY_RIGHT_ALT] = "Right Alt",
    [KEY_CAPS_LOCK] = "Caps Lock", [KEY_NUM_LOCK] = "Num Lock", [KEY_SCROLL_LOCK] = "Scroll Lock",
    [KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10",
    [KEY_F11] = "F11", "F12",
    [KEY_PAD_7] = "Num 7", "Num 8", "Num 9", "Num -",
    [KEY_PAD_4] = "Num 4", "Num 5", "Num 6", "Num +",
    [KEY_PAD_1] = "Num 1", "Num 2", "Num 3", "Num 0", "Num .",
    [KEY_PAD_MULTIPLY] = "Num *", [KEY_PAD_DIVIDE] = "Num /", [KEY_PAD_ENTER] = "Num Enter",
    [KEY_UP] = "Up", [KEY_DOWN] = "Down", [KEY_LEFT] = "Left", [KEY_RIGHT] = "Right",
    [KEY_HOME] = "Home", [KEY_END] = "End", [KEY_INSERT] = "Insert", [KEY_DELETE] = "Delete",
    [KEY_PAGE_UP] = "Page Up", [KEY_PAGE_DOWN] = "Page Down",
    [KEY_MOUSE_LEFT] = "Mouse Left", "Mouse Right", "Mouse Middle",
    [KEY_GAMEPAD_UP] = GAMEPAD_NAMES("Gamepad"), GAMEPAD_NAMES("Gamepad 2"),
    GAMEPAD_NAMES("Gamepad 3"), GAMEPAD_NAMES("Gamepad 4"),
};
/* clang-format on */

/* With Caps Lock, a letter is the capital that is printed on its key. */
static uint16_t printed_character(Key key)
{
    const uint16_t character = layout_character(key, KEYMAP_CAPS_LOCK);
    const uint16_t printed =
        layout_is_accent(character) ? layout_compose(character, ' ') : character;
    return printed > ' ' ? printed : 0;
}

const char *key_name(Key key)
{
    static char characters[KEYMAP_KEYS][UTF8_BYTES_MAX + 1];
    if ((unsigned)key < KEY_COUNT && words[key])
        return words[key];
    if (printed_character(key) == 0) /* a keymap may leave a key blank */
        return (unsigned)key < KEY_COUNT && recording_key_name(key) ? recording_key_name(key) : "";
    characters[key][layout_write_utf8(characters[key], printed_character(key))] = '\0';
    return characters[key];
}
