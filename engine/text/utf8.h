/* Reads UTF-8. A byte that is not part of a well-formed sequence stands for itself. */
#pragma once

#include "engine/base/compiler.h"
#include <tileboot/text.h>

enum { UTF8_FIRST_BEYOND_ASCII = 0x80, UTF8_LONGEST = 4 };

typedef struct {
    uint32_t code;
    int length; /* in bytes */
} Decoded;

/* The character at `text`: the slow path of utf8_next(). */
Decoded utf8_decode(const char *text);

/* Returns the character at `*text`, and moves `*text` past it. */
static inline uint32_t utf8_next(const char **text)
{
    const uint8_t first = (uint8_t)(*text)[0];
    if (USUALLY(first < UTF8_FIRST_BEYOND_ASCII)) {
        ++*text;
        return first;
    }
    const Decoded decoded = utf8_decode(*text);
    *text += decoded.length;
    return decoded.code;
}

/* Skips the byte order mark with which some editors begin a file. */
static inline const char *utf8_start(const char *text)
{
    const char *second = text;
    return utf8_next(&second) == u'\uFEFF' ? second : text;
}

/* utf8_next() as a code of an 8x8 Font, which is GLYPH_MISSING beyond Latin-1. */
static inline uint8_t utf8_next_font_code(const char **text)
{
    const uint32_t code = utf8_next(text);
    return code < FONT_GLYPHS ? (uint8_t)code : GLYPH_MISSING;
}
