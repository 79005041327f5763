/* Typed text. It is worked out from the frame's keys when a game asks, so it needs no events of its
 * own in a recording, and is linked only into games that use it. */
#include "engine/base/rate.h"
#include "kernel/input/layout.h"
#include "kernel/input/state.h"

#include <tileboot/frame.h>

enum { REPEAT_DELAY = SUBTICKS_PER_SECOND / 2, REPEAT_INTERVAL = 18 }; /* in subticks */
enum { STROKES_MAX = KEY_CHANGES_MAX + FRAME_TICKS_MAX };

static struct {
    int frame; /* that `text` is for */
    int length;
    char text[STROKES_MAX * 2 * UTF8_BYTES_MAX + 1]; /* a stroke may give an accent and a letter */
    uint16_t accent;                                 /* waits for its letter */
    Key repeating;
    int subticks_to_repeat;
} typing;

static uint16_t character_of(Key key, const KeySet *held, bool caps_lock)
{
    if (keys_contain(held, KEY_LEFT_CTRL) || keys_contain(held, KEY_RIGHT_CTRL) ||
        keys_contain(held, KEY_LEFT_ALT))
        return 0;
    const bool shift = keys_contain(held, KEY_LEFT_SHIFT) || keys_contain(held, KEY_RIGHT_SHIFT);
    const int level = shift * KEYMAP_SHIFT + caps_lock * KEYMAP_CAPS_LOCK +
                      keys_contain(held, KEY_RIGHT_ALT) * KEYMAP_RIGHT_ALT;
    return layout_character(key, level);
}

static void append(uint16_t character)
{
    typing.length += layout_write_utf8(typing.text + typing.length, character);
}

/* Backspace takes a waiting accent back, and the same accent again types it by itself. */
static void type(uint16_t character)
{
    const uint16_t accent = typing.accent;
    typing.accent = 0;
    if (accent != 0) {
        const uint16_t result = layout_compose(accent, character == accent ? ' ' : character);
        if (result != 0 || character == '\b') {
            append(result);
            return;
        }
        append(layout_compose(accent, ' '));
    }
    if (layout_is_accent(character))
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
            typing.repeating = layout_is_accent(character) ? 0 : change.key;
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
        append(layout_is_accent(character) ? 0 : character);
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
