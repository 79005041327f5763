#include "kernel/input/layout.h"

#include "kernel/input/state.h"

/* By scan code, without Shift and with it. */
static const char us_characters[2][KEYMAP_KEYS + 1] = {
    "\0\0"
    "1234567890-=\b\0qwertyuiop[]\n\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 \0\0\0\0\0\0\0\0\0\0\0\0\0"
    "789-456+1230.\0\0<",
    "\0\0"
    "!@#$%^&*()_+\b\0QWERTYUIOP{}\n\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 \0\0\0\0\0\0\0\0\0\0\0\0\0"
    "789-456+1230.\0\0>",
};

static uint16_t us_character(Key key, int level)
{
    const char plain = us_characters[0][key];
    const bool is_inverted = level & KEYMAP_CAPS_LOCK && plain >= 'a' && plain <= 'z';
    const bool is_shifted = level & KEYMAP_SHIFT;
    return level & KEYMAP_RIGHT_ALT ? 0 : (uint8_t)us_characters[is_shifted != is_inverted][key];
}

uint16_t layout_character(Key key, int level)
{
    if (key == KEY_PAD_ENTER || key == KEY_PAD_DIVIDE)
        return key == KEY_PAD_ENTER ? '\n' : '/';
    if ((unsigned)key >= KEYMAP_KEYS)
        return 0;
    const Keymap *keymap = state_now()->keymap;
    return keymap ? keymap->characters[key][level] : us_character(key, level);
}

uint16_t layout_compose(uint16_t accent, uint16_t base)
{
    const KeymapComposition *list = state_now()->keymap->compositions;
    for (int i = 0; i < KEYMAP_COMPOSITIONS_MAX; i++)
        if (list[i].accent == accent && list[i].base == base)
            return list[i].result;
    return 0;
}

int layout_write_utf8(char *text, uint16_t character)
{
    enum { MORE = 0x80, MORE_BITS = 6, MORE_MASK = 0x3F, TWO_BYTES_MAX = 0x7FF };
    static const uint8_t first_bytes[UTF8_BYTES_MAX] = {0x00, 0xC0, 0xE0};
    if (character == 0)
        return 0;
    int length = 0;
    int more = (character >= MORE) + (character > TWO_BYTES_MAX);
    text[length++] = (char)(first_bytes[more] | character >> more * MORE_BITS);
    while (more-- > 0)
        text[length++] = (char)(MORE | (character >> more * MORE_BITS & MORE_MASK));
    return length;
}
