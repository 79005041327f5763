/* Words and numbers in text that is not ours to change: boot options and recordings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A stretch of some text, with no NUL of its own. Print one with "%.*s". */
typedef struct {
    int length;
    const char *start;
} Word;

Word word_of(const char *text);

/* Takes the first word off `rest`, with the white space before it. Empty when none is left. */
Word word_take(Word *rest);

/* Takes what comes before the first `separator` off `rest`, and the separator too; or everything,
 * if there is none. */
Word word_take_until(Word *rest, char separator);

bool word_is(Word word, const char *text);

/* A decimal number from `lowest` to `highest`, and nothing else. */
bool word_to_int(Word word, int lowest, int highest, int *value);

/* Two of those with `separator` between them. */
bool word_to_pair(Word word, char separator, int lowest, int highest, int *first, int *second);
