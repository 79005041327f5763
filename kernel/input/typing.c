/* Typed text. It is worked out from the frame's keys when a game asks, so it needs no events of its
 * own in a recording, and is linked only into games that use it. */
#include "engine/base/rate.h"
#include "kernel/input/state.h"

#include <tileboot/frame.h>

enum { REPEAT_DELAY = SUBTICKS_PER_SECOND / 2, REPEAT_INTERVAL = 18 }; /* in subticks */
enum { UTF8_BYTES_MAX = 3, STROKES_MAX = KEY_CHANGES_MAX + FRAME_TICKS_MAX };

/* By scan code, without Shift and with it. */
static const char us_characters[2][KEYMAP_KEYS + 1] = {
    "\0\0"
    "1234567890-=\b\0qwertyuiop[]\n\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 \0\0\0\0\0\0\0\0\0\0\0\0\0"
    "789-456+1230.\0\0<",
    "\0\0"
    "!@#$%^&*()_+\b\0QWERTYUIOP{}\n\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 \0\0\0\0\0\0\0\0\0\0\0\0\0"
    "789-456+1230.\0\0>",
};

static struct {
    int frame; /* that `text` is for */
    int length;
    char text[STROKES_MAX * 2 * UTF8_BYTES_MAX + 1]; /* a stroke may give an accent and a letter */
    uint16_t accent;                                 /* waits for its letter */
    Key repeating;
    int subticks_to_repeat;
} typing;

static uint16_t us_character(Key key, int level)
{
    const char plain = us_characters[0][key];
    const bool is_inverted = level & KEYMAP_CAPS_LOCK && plain >= 'a' && plain <= 'z';
    const bool is_shifted = level & KEYMAP_SHIFT;
    return level & KEYMAP_RIGHT_ALT ? 0 : (uint8_t)us_characters[is_shifted != is_inverted][key];
}

static uint16_t character_of(Key key, const KeySet *held, bool caps_lock)
{
    if (keys_contain(held, KEY_LEFT_CTRL) || keys_contain(held, KEY_RIGHT_CTRL) ||
        keys_contain(held, KEY_LEFT_ALT))
        return 0;
    if (key == KEY_PAD_ENTER || key == KEY_PAD_DIVIDE)
        return key == KEY_PAD_ENTER ? '\n' : '/';
    if ((int)key >= KEYMAP_KEYS)
        return 0;
    const bool shift = keys_contain(held, KEY_LEFT_SHIFT) || keys_contain(held, KEY_RIGHT_SHIFT);
    const int level = shift * KEYMAP_SHIFT + caps_lock * KEYMAP_CAPS_LOCK +
                      keys_contain(held, KEY_RIGHT_ALT) * KEYMAP_RIGHT_ALT;
    const Keymap *keymap = state_now()->keymap;
    return keymap ? keymap->characters[key][level] : us_character(key, level);
}

static void append(uint16_t character)
{
    enum { MORE = 0x80, MORE_BITS = 6, MORE_MASK = 0x3F, TWO_BYTES_MAX = 0x7FF };
    static const uint8_t first_bytes[UTF8_BYTES_MAX] = {0x00, 0xC0, 0xE0};
    if (character == 0)
        return;
    int more = (character >= MORE) + (character > TWO_BYTES_MAX);
    typing.text[typing.length++] = (char)(first_bytes[more] | character >> more * MORE_BITS);
    while (more-- > 0)
        typing.text[typing.length++] = (char)(MORE | (character >> more * MORE_BITS & MORE_MASK));
}

/* 0 if the two do not go together. Only a keymap has accents. */
static uint16_t composed(uint16_t accent, uint16_t base)
{
    const KeymapComposition *list = state_now()->keymap->compositions;
    for (int i = 0; i < KEYMAP_COMPOSITIONS_MAX; i++)
        if (list[i].accent == accent && list[i].base == base)
            return list[i].result;
    return 0;
}

static bool is_accent(uint16_t character)
{
    return character >= KEYMAP_FIRST_ACCENT && character <= KEYMAP_LAST_ACCENT;
}

/* Backspace takes a waiting accent back, and the same accent again types it by itself. */
static void type(uint16_t character)
{
    const uint16_t accent = typing.accent;
    typing.accent = 0;
    if (accent != 0) {
        const uint16_t result = composed(accent, character == accent ? ' ' : character);
        if (result != 0 || character == '\b') {
            append(result);
            return;
        }
        append(composed(accent, ' '));
    }
    if (is_accent(character))
        typing.accent = character;
    else
        append(character);
}

static void type_strokes(const InputState *now)
{
    Keys keys = {.held = now->held_before};
    bool caps_lock = now->caps_lock_before;
    for (int i = 0; i < now->keys.change_count; i++) {
        const KeyChange change = now->keys.changes[i];
        keys_change(&keys, change.key, change.down);
        caps_lock ^= change.down && change.key == KEY_CAPS_LOCK;
        const uint16_t character =
            change.down ? character_of(change.key, &keys.held, caps_lock) : 0;
        if (character != 0) {
            type(character);
            typing.repeating = is_accent(character) ? 0 : change.key;
            typing.subticks_to_repeat = REPEAT_DELAY + now->ticks * (int)subticks_per_tick();
        }
    }
}

static void type_repeats(const InputState *now)
{
    if (!keys_contain(&now->keys.held, typing.repeating)) {
        typing.repeating = 0;
        return;
    }
    const uint16_t character = character_of(typing.repeating, &now->keys.held, now->caps_lock);
    typing.subticks_to_repeat -= int_min(now->ticks, FRAME_TICKS_MAX) * (int)subticks_per_tick();
    for (; typing.subticks_to_repeat <= 0; typing.subticks_to_repeat += REPEAT_INTERVAL)
        append(is_accent(character) ? 0 : character);
}

const char *input_typed_text(void)
{
    const InputState *now = state_now();
    if (now->page.typed)
        return now->page.typed;
    if (now->frame == typing.frame)
        return typing.text;
    if (now->frame != typing.frame + 1) { /* the game was not asking, so start afresh */
        typing.accent = 0;
        typing.repeating = 0;
    }
    typing.frame = now->frame;
    typing.length = 0;
    type_strokes(now);
    type_repeats(now);
    typing.text[typing.length] = '\0';
    return typing.text;
}
