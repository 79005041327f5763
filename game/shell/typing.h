/* Editing UTF-8 text by whole characters. */
#pragma once

#include <stdbool.h>

/* The bytes that so many characters may need, with their NUL. */
#define TYPING_SIZE(characters) (4 * (characters) + 1)

/* False for each byte of a character but the first. */
bool typing_starts_character(char byte);

/* Adds the character at `from`, unless `text` has `most` characters already. */
void typing_append(char *text, int most, const char *from);

void typing_erase_last(char *text);

/* Up to `most` characters of `from`, before its first `end` or its NUL. A file's name can hold
 * anything, so each control character becomes a '?'. */
void typing_copy(char *text, int most, const char *from, char end);
