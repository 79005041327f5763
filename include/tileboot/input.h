/* Keyboard, mouse and gamepads, as they were when frame_present() last returned. No key is
 * reserved. */
#pragma once

#include <tileboot/surface.h>

enum { GAMEPADS_MAX = 4, GAMEPAD_KEY_COUNT = 12, GAMEPAD_STICK_MAX = 127 };

/* Keys are named for their place on a US keyboard. The values are scan codes of set 1, plus 0x80
 * for those that come after 0xE0. They never change, so a save may hold them.
 *
 * A game controller's buttons are KEY_GAMEPAD_*. KEY_PAD_* is the keyboard's number pad, with Num
 * Lock on or off. */
/* clang-format off */
typedef enum {
    KEY_NONE, /* never down */
    KEY_ESCAPE,
    KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0,
    KEY_MINUS, KEY_EQUALS, KEY_BACKSPACE,
    KEY_TAB, KEY_Q, KEY_W, KEY_E, KEY_R, KEY_T, KEY_Y, KEY_U, KEY_I, KEY_O, KEY_P,
    KEY_LEFT_BRACKET, KEY_RIGHT_BRACKET, KEY_ENTER,
    KEY_LEFT_CTRL, KEY_A, KEY_S, KEY_D, KEY_F, KEY_G, KEY_H, KEY_J, KEY_K, KEY_L,
    KEY_SEMICOLON, KEY_APOSTROPHE, KEY_GRAVE,
    KEY_LEFT_SHIFT, KEY_BACKSLASH, KEY_Z, KEY_X, KEY_C, KEY_V, KEY_B, KEY_N, KEY_M,
    KEY_COMMA, KEY_PERIOD, KEY_SLASH, KEY_RIGHT_SHIFT,
    KEY_PAD_MULTIPLY, KEY_LEFT_ALT, KEY_SPACE, KEY_CAPS_LOCK,
    KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10,
    KEY_NUM_LOCK, KEY_SCROLL_LOCK,
    /* The keyboard's number pad. For a game controller, see KEY_GAMEPAD_* below. */
    KEY_PAD_7, KEY_PAD_8, KEY_PAD_9, KEY_PAD_MINUS,
    KEY_PAD_4, KEY_PAD_5, KEY_PAD_6, KEY_PAD_PLUS,
    KEY_PAD_1, KEY_PAD_2, KEY_PAD_3, KEY_PAD_0, KEY_PAD_PERIOD,
    KEY_NON_US_BACKSLASH = 0x56, /* between the left Shift and Z, on European keyboards */
    KEY_F11, KEY_F12,
    KEY_PAD_ENTER = 0x9C, KEY_RIGHT_CTRL, KEY_PAD_DIVIDE = 0xB5, KEY_RIGHT_ALT = 0xB8,
    KEY_HOME = 0xC7, KEY_UP, KEY_PAGE_UP, KEY_LEFT = 0xCB, KEY_RIGHT = 0xCD,
    KEY_END = 0xCF, KEY_DOWN, KEY_PAGE_DOWN, KEY_INSERT, KEY_DELETE,

    /* The mouse's buttons are keys too. */
    KEY_MOUSE_LEFT = 0x100, KEY_MOUSE_RIGHT, KEY_MOUSE_MIDDLE,

    /* So are gamepad 1's; gamepad_key() gives the others'. The cross and the stick both press the
     * four directions. A is the lowest face button, B the right, X the left and Y the top one. */
    KEY_GAMEPAD_UP, KEY_GAMEPAD_DOWN, KEY_GAMEPAD_LEFT, KEY_GAMEPAD_RIGHT,
    KEY_GAMEPAD_A, KEY_GAMEPAD_B, KEY_GAMEPAD_X, KEY_GAMEPAD_Y,
    KEY_GAMEPAD_LEFT_SHOULDER, KEY_GAMEPAD_RIGHT_SHOULDER, KEY_GAMEPAD_SELECT, KEY_GAMEPAD_START,
    KEY_COUNT = KEY_GAMEPAD_UP + GAMEPADS_MAX * GAMEPAD_KEY_COUNT,
} Key;
/* clang-format on */

/* Held. A tap shorter than a frame counts as held for that frame. */
bool key_down(Key key);

/* Went down, or came up, since the frame before. Test these once a frame, not once a tick. */
bool key_pressed(Key key);
bool key_released(Key key);

/* For menus: true when the key is pressed and then, if it is held for 0.4 s, 10 times a second.
 * Gamepads' keys repeat too. Test it once a frame, in every frame of the menu. */
bool key_repeated(Key key);

/* For rebinding: the first key to go down since the frame before, on any device; or KEY_NONE. */
Key input_pressed_key(void);

/* What to call the key on the screen, in UTF-8: "Space", "Left Shift", "W", "Gamepad A". A key that
 * types is named for its character under keymap=. "" for a value that is no key. The text lasts. */
const char *key_name(Key key);

/* The arrows, the number pad and gamepad 1 together, as -1, 0 or 1 on each axis. */
Point input_direction(void);

/* What was typed since the frame before, in UTF-8; "" if nothing. It follows Shift, Caps Lock,
 * AltGr, accent keys and the boot option keymap=, or in a web page the player's own layout. A held
 * key repeats. Backspace is '\b' and Enter '\n'. Call it in every frame while the player types. The
 * text lasts until the next frame. */
const char *input_typed_text(void);

/* False when the PC has no keyboard that can be read, or a web page is showing its touch controls.
 * USB is searched during the first frames, and until that ends a keyboard is assumed. One can also
 * come or go during play. */
bool input_has_keyboard(void);

/* Ticks since a key was last down, or the mouse or a stick last moved. */
uint32_t input_idle_ticks(void);

/* Plays a recording (see docs/testing.md) in place of the player, as for an attract mode. Its
 * frames count from now. Until its last event each frame is one tick and system_seed() is fixed, as
 * in any replay. The text is not copied. A mistake in it panics, with its line. */
void input_replay(const char *recording);

/* False until the mouse is first moved, and so for ever on a PC without one. In a web page, also
 * while the mouse is outside the picture, or no finger is on it. */
bool mouse_in_use(void);

/* On the screen; its centre at first. */
Point mouse_position(void);

/* Draws an arrow at mouse_position() into screen(), if the mouse is in use. */
void mouse_draw_pointer(void);

/* Gamepads have the numbers 1 to GAMEPADS_MAX, and keep them until they are unplugged. One that is
 * not connected is at rest. */
bool gamepad_connected(int gamepad);

/* That gamepad's own key for one of KEY_GAMEPAD_*: key_pressed(gamepad_key(2, KEY_GAMEPAD_A)). */
Key gamepad_key(int gamepad, Key key);

/* Its cross and its stick together, as -1, 0 or 1 on each axis. */
Point gamepad_direction(int gamepad);

/* The left stick, up to GAMEPAD_STICK_MAX each way on each axis, and 0 near its centre. */
Point gamepad_stick(int gamepad);
