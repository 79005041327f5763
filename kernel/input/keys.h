/* Sets of keys, and what the keys did in the course of one frame. */
#pragma once

#include <tileboot/input.h>

enum { KEY_WORD_BITS = 32, KEY_WORDS = (KEY_COUNT + KEY_WORD_BITS - 1) / KEY_WORD_BITS };

enum { KEY_CHANGES_MAX = 32 };

typedef struct {
    uint32_t words[KEY_WORDS];
} KeySet;

typedef struct {
    uint16_t key;
    bool down;
} KeyChange;

/* The sets cannot overflow and leave a key stuck, however long a frame takes. The list only adds
 * the order, which typing needs. */
typedef struct {
    KeySet held;   /* at the frame's end */
    KeySet struck; /* went down during it */
    int change_count;
    KeyChange changes[KEY_CHANGES_MAX];
} Keys;

static inline bool keys_contain(const KeySet *set, Key key)
{
    return (unsigned)key < KEY_COUNT &&
           (set->words[key / KEY_WORD_BITS] >> key % KEY_WORD_BITS & 1);
}

/* A keyboard repeats a held key; that is not a change. */
void keys_change(Keys *keys, Key key, bool down);

/* Adds one device's keys to those of others, and starts its next frame. */
void keys_hand_over(Keys *device, Keys *all);

/* The key of gamepad `number` that matches one of gamepad 1's. */
static inline Key keys_of_gamepad(int number, Key key)
{
    return (Key)(key + (number - 1) * GAMEPAD_KEY_COUNT);
}

/* What only a web page knows. */
typedef struct {
    const char *typed; /* in this frame; NULL if the text is to be worked out from the keys */
    bool is_mouse_away;
    bool lacks_keyboard; /* the player has only a touch screen, whatever the emulated PC has */
} PageInput;

/* What a gamepad has besides its keys. */
typedef struct {
    bool connected;
    Point stick;
} GamepadState;
