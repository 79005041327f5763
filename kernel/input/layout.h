/* The characters on the keys: those of the image's keymap, or else of a US keyboard. */
#pragma once

#include "formats/keymap.h"

enum { UTF8_BYTES_MAX = 3 }; /* for a character of 16 bits */

/* `level` is a sum of KEYMAP_SHIFT and the like. 0 if the key has no character there. */
uint16_t layout_character(Key key, int level);

static inline bool layout_is_accent(uint16_t character)
{
    return character >= KEYMAP_FIRST_ACCENT && character <= KEYMAP_LAST_ACCENT;
}

/* 0 if the two do not go together. Only a keymap has accents. */
uint16_t layout_compose(uint16_t accent, uint16_t base);

/* Writes the character with no NUL after it, and returns its length. For 0 it writes nothing. */
int layout_write_utf8(char *text, uint16_t character);
