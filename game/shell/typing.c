#include "game/shell/typing.h"

#include <string.h>

enum { LONGEST_CHARACTER = TYPING_SIZE(1) - 1 };

bool typing_starts_character(char byte)
{
    return (byte & 0xC0) != 0x80;
}

/* In bytes. It is never above 4, so that even invalid UTF-8 fits in TYPING_SIZE(). */
static size_t size_of_character(const char *text)
{
    size_t size = 1;
    while (size < LONGEST_CHARACTER && !typing_starts_character(text[size]))
        size++;
    return size;
}

void typing_append(char *text, int most, const char *from)
{
    for (; *text != '\0'; most--)
        text += size_of_character(text);
    if (most > 0) {
        const size_t size = size_of_character(from);
        memcpy(text, from, size);
        text[size] = '\0';
    }
}

void typing_erase_last(char *text)
{
    size_t end = strlen(text);
    while (end > 0 && !typing_starts_character(text[--end])) {
    }
    text[end] = '\0';
}

void typing_copy(char *text, int most, const char *from, char end)
{
    for (; most > 0 && *from != '\0' && *from != end; most--)
        for (size_t left = size_of_character(from); left > 0; left--, from++)
            *text++ = (unsigned char)*from < ' ' ? '?' : *from;
    *text = '\0';
}
