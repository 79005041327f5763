#include "engine/text/utf8.h"

#include <stddef.h>

enum { MORE = 0x80, MORE_MASK = 0xC0, MORE_BITS = 6 };
enum { LEAD_OF_2 = 0xC0, LEAD_OF_3 = 0xE0, LEAD_OF_4 = 0xF0, LEADS_END = 0xF8 };
enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

bool unicode_is_ignorable(uint32_t code)
{
    static const struct {
        uint32_t first, last;
    } ranges[] = {{0xAD, 0xAD},      {0x34F, 0x34F},   {0x61C, 0x61C},     {0x115F, 0x1160},
                  {0x17B4, 0x17B5},  {0x180B, 0x180F}, {0x200B, 0x200F},   {0x202A, 0x202E},
                  {0x2060, 0x206F},  {0x3164, 0x3164}, {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},
                  {0xFFA0, 0xFFA0},  {0xFFF0, 0xFFF8}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
                  {0xE0000, 0xE0FFF}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return true;
    return false;
}

Utf8Character utf8_decode(const char *text)
{
    static const uint32_t least_of_length[UTF8_LONGEST + 1] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    const Utf8Character itself = {bytes[0], 1};
    if (bytes[0] < LEAD_OF_2 || bytes[0] >= LEADS_END)
        return itself;
    const int length = 2 + (bytes[0] >= LEAD_OF_3) + (bytes[0] >= LEAD_OF_4);
    uint32_t code = bytes[0] & UINT8_MAX >> (length + 1);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & MORE_MASK) != MORE)
            return itself;
        code = code << MORE_BITS | (bytes[i] & ~MORE_MASK);
    }
    const bool is_character = code >= least_of_length[length] && code <= UNICODE_LAST_CODE &&
                              (code < FIRST_SURROGATE || code > LAST_SURROGATE);
    if (!is_character)
        return itself;
    return (Utf8Character){unicode_is_ignorable(code) ? code | UTF8_IGNORED : code, length};
}
