#include "engine/word.h"

#include <stdint.h>
#include <string.h>

static bool is_space(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static Word take_length(Word *rest, int length)
{
    const Word taken = {length, rest->start};
    rest->start += length;
    rest->length -= length;
    return taken;
}

Word word_of(const char *text)
{
    return (Word){(int)strlen(text), text};
}

Word word_take(Word *rest)
{
    while (rest->length > 0 && is_space(rest->start[0]))
        take_length(rest, 1);
    int length = 0;
    while (length < rest->length && !is_space(rest->start[length]))
        length++;
    return take_length(rest, length);
}

Word word_take_until(Word *rest, char separator)
{
    const char *found = memchr(rest->start, separator, (size_t)rest->length);
    const Word taken = take_length(rest, found ? (int)(found - rest->start) : rest->length);
    if (found)
        take_length(rest, 1);
    return taken;
}

bool word_is(Word word, const char *text)
{
    return strncmp(word.start, text, (size_t)word.length) == 0 && text[word.length] == '\0';
}

bool word_to_int(Word word, int lowest, int highest, int *value)
{
    const bool negative = word.length > 0 && word.start[0] == '-';
    if (negative)
        take_length(&word, 1);
    int64_t number = 0;
    for (int i = 0; i < word.length; i++) {
        if (word.start[i] < '0' || word.start[i] > '9' || number > INT32_MAX)
            return false;
        number = number * 10 + (word.start[i] - '0');
    }
    if (negative)
        number = -number;
    if (word.length == 0 || number < lowest || number > highest)
        return false;
    *value = (int)number;
    return true;
}

bool word_to_pair(Word word, char separator, int lowest, int highest, int *first, int *second)
{
    const Word before = word_take_until(&word, separator);
    return word_to_int(before, lowest, highest, first) &&
           word_to_int(word, lowest, highest, second);
}
