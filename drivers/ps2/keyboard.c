/* A key sends its scan code when it goes down, and the same plus 0x80 when it comes up. Keys that
 * the first PC lacked send 0xE0 before the code of an older twin: the number pad's 8 is 0x48, and
 * the up arrow is 0xE0 0x48. A Key is the scan code, with its top bit set for those newer keys. */
#include "drivers/ps2/keyboard.h"

enum { RELEASED = 0x80, EXTENDED_KEY = 0x80 };
enum { PREFIX_EXTENDED = 0xE0, PREFIX_PAUSE = 0xE1, PAUSE_BYTES = 2 };
enum { OVERRUN = 0xFF, OLD_OVERRUN = 0x00, ACKNOWLEDGE = 0xFA, RESEND = 0xFE };

/* The codes that Key has names for lie in these runs. */
static const struct {
    Key first, last;
} known_keys[] = {
    {KEY_ESCAPE, KEY_PAD_PERIOD},
    {KEY_NON_US_BACKSLASH, KEY_F12},
    {KEY_PAD_ENTER, KEY_RIGHT_CTRL},
    {KEY_PAD_DIVIDE, KEY_PAD_DIVIDE},
    {KEY_RIGHT_ALT, KEY_RIGHT_ALT},
    {KEY_HOME, KEY_PAGE_UP},
    {KEY_LEFT, KEY_LEFT},
    {KEY_RIGHT, KEY_RIGHT},
    {KEY_END, KEY_DELETE},
};

static bool is_known(Key key)
{
    for (unsigned i = 0; i < sizeof known_keys / sizeof *known_keys; i++)
        if (key >= known_keys[i].first && key <= known_keys[i].last)
            return true;
    return false;
}

Key keyboard_twin(Key key)
{
    const Key twin = (Key)(key ^ EXTENDED_KEY);
    return is_known(twin) ? twin : key;
}

KeyboardEvent keyboard_decode(KeyboardDecoder *decoder, uint8_t byte, Key *key)
{
    if (byte == OVERRUN || byte == OLD_OVERRUN) {
        *decoder = (KeyboardDecoder){0};
        return KEYBOARD_OVERRUN;
    }
    if (byte == ACKNOWLEDGE || byte == RESEND)
        return KEYBOARD_NOTHING;
    if (decoder->bytes_to_skip > 0) {
        decoder->bytes_to_skip--;
        return KEYBOARD_NOTHING;
    }
    const bool extended = decoder->extended;
    decoder->extended = byte == PREFIX_EXTENDED;
    decoder->bytes_to_skip = byte == PREFIX_PAUSE ? PAUSE_BYTES : 0;
    if (byte == PREFIX_EXTENDED || byte == PREFIX_PAUSE)
        return KEYBOARD_NOTHING;

    /* This also drops the made-up Shift codes that keyboards send around the arrows. */
    *key = (Key)((byte & ~RELEASED) | (extended ? EXTENDED_KEY : 0));
    if (!is_known(*key))
        return KEYBOARD_NOTHING;
    return byte & RELEASED ? KEYBOARD_UP : KEYBOARD_DOWN;
}
