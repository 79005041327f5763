/* Reads UTF-8. A byte that is not part of a well-formed sequence stands for itself. */
#pragma once

#include "engine/base/compiler.h"
#include <tileboot/text.h>

enum { UTF8_FIRST_BEYOND_ASCII = 0x80, UTF8_LONGEST = 4, UNICODE_LAST_CODE = 0x10FFFF };

/* Set in the code of a character that is not to be shown, such as a soft hyphen. */
#define UTF8_IGNORED 0x80000000U

/* Unicode's property Default_Ignorable_Code_Point. */
bool unicode_is_ignorable(uint32_t code);

typedef struct {
    uint32_t code;
    int length; /* in bytes */
} Utf8Character;

/* The character at `text`: the slow path of utf8_next(). */
Utf8Character utf8_decode(const char *text);

/* Returns the character at `*text`, and moves `*text` past it. */
static inline uint32_t utf8_next(const char **text)
{
    const uint8_t first = (uint8_t)(*text)[0];
    if (USUALLY(first < UTF8_FIRST_BEYOND_ASCII)) {
        ++*text;
        return first;
    }
    const Utf8Character decoded = utf8_decode(*text);
    *text += decoded.length;
    return decoded.code;
}

/* Skips any ignored characters, such as a byte order mark. */
static inline const char *utf8_skip_ignored(const char *text)
{
    for (const char *next = text; utf8_next(&next) & UTF8_IGNORED;)
        text = next;
    return text;
}

/* utf8_next() as a code of an 8x8 Font, which is GLYPH_MISSING beyond Latin-1. It also moves past
 * the ignored characters that follow. */
static inline uint8_t utf8_next_font_code(const char **text)
{
    const uint32_t code = utf8_next(text);
    *text = utf8_skip_ignored(*text);
    return code < FONT_GLYPHS ? (uint8_t)code : GLYPH_MISSING;
}
