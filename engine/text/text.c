/* Strings in an 8x8 Font. */
#include "engine/text/text.h"

#include "engine/draw/blitter/words.h"
#include "engine/draw/clip.h"
#include "engine/draw/dirty.h"
#include "engine/text/utf8.h"
#include <stdarg.h>
#include <stdio.h>

enum { NO_BREAK_SPACE = 0xA0 };

/* Draws a glyph that the target's edge cuts. Each row is written as two words, which may
 * overlap. */
static void draw_clipped(const Surface *target, const Glyph *glyph, Point at, uint8_t colour)
{
    Rect part;
    if (!clip_picture(target, at, (Size){GLYPH_SIZE, GLYPH_SIZE}, &part))
        return;
    const uint32_t ink = word_of(colour);
    const int last = part.width - WORD_SIZE;
    const int pitch = target->pitch;
    uint8_t *row =
        pixels_to_draw(target, (Rect){at.x + part.x, at.y + part.y, part.width, part.height});
    for (int y = part.y; y < part.y + part.height; y++, row += pitch) {
        const uint8_t *masks = (const uint8_t *)glyph_row_masks[glyph->rows[y]] + part.x;
        if (last >= 0) {
            word_write(row, word_select(word_read(masks), ink, word_read(row)));
            word_write(row + last,
                       word_select(word_read(masks + last), ink, word_read(row + last)));
        } else {
            for (int x = 0; x < part.width; x++)
                row[x] = (uint8_t)word_select(masks[x], ink, row[x]);
        }
    }
}

/* Each byte is a code of the font. */
static void draw_codes(const Surface *target, const Font *font, Point at, uint8_t colour,
                       const char *text, int length)
{
    Rect part;
    if (!clip_picture(target, at, (Size){length * GLYPH_SIZE, GLYPH_SIZE}, &part))
        return;
    const int right = part.x + part.width;
    for (int i = part.x / GLYPH_SIZE; i * GLYPH_SIZE < right;) {
        const Point corner = {at.x + i * GLYPH_SIZE, at.y};
        const int whole = corner.x >= 0 && part.height == GLYPH_SIZE ? right / GLYPH_SIZE - i : 0;
        if (whole > 0)
            blitter_for(target)->glyphs(
                pixels_to_draw(target, rect_at(corner, (Size){whole * GLYPH_SIZE, GLYPH_SIZE})),
                target->pitch, font, text + i, whole, colour);
        else
            draw_clipped(target, &font->glyphs[(uint8_t)text[i]], corner, colour);
        i += int_max(whole, 1);
    }
}

/* Whether to draw a box in place of the character. A blank glyph counts as missing, unless the text
 * names it by a single byte, which is how a game draws characters of its own. */
static bool is_missing(const Font *font, Utf8Character character)
{
    if (character.code >= FONT_GLYPHS)
        return true;
    return character.length > 1 && character.code > NO_BREAK_SPACE &&
           glyph_is_blank(&font->glyphs[character.code]);
}

void text_draw_line(const Surface *target, const Font *font, Point at, uint8_t colour,
                    const char *text, const char *end)
{
    while (text < end && at.x < target->width) {
        int ascii = 0;
        while (text + ascii < end && (uint8_t)text[ascii] < UTF8_FIRST_BEYOND_ASCII)
            ascii++;
        if (ascii > 0) {
            draw_codes(target, font, at, colour, text, ascii);
            text += ascii;
        } else {
            const Utf8Character character = utf8_decode(text);
            text += character.length;
            if (character.code & UTF8_IGNORED)
                continue;
            const bool is_box = is_missing(font, character);
            const uint8_t code = is_box ? GLYPH_MISSING : (uint8_t)character.code;
            draw_codes(target, is_box ? &font_default : font, at, colour, (const char *)&code, 1);
        }
        at.x += int_max(ascii, 1) * GLYPH_SIZE;
    }
}

void text_draw(const Surface *target, const Font *font, Point at, uint8_t colour, const char *text)
{
    for (; at.y < target->height; at.y += GLYPH_SIZE) {
        /* Most lines are plain ASCII. Bytes beyond ASCII are negative as int8_t, so one comparison
         * stops at them, at '\n' and at '\0'. */
        const char *end = text;
        while ((int8_t)*end > '\n')
            end++;
        if (*end == '\0' || *end == '\n') {
            draw_codes(target, font, at, colour, text, (int)(end - text));
        } else {
            while (*end != '\0' && *end != '\n')
                end++;
            text_draw_line(target, font, at, colour, text, end);
        }
        if (*end == '\0')
            return;
        text = end + 1;
    }
}

void text_print(const Surface *target, const Font *font, Point at, uint8_t colour,
                const char *format, ...)
{
    char text[TEXT_PRINT_MAX + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_draw(target, font, at, colour, text);
}

Size text_size(const char *text)
{
    Size size = {0, 0};
    while (*text != '\0') {
        int width = 0;
        while (*text != '\0' && *text != '\n')
            width += utf8_next(&text) & UTF8_IGNORED ? 0 : GLYPH_SIZE;
        size.width = int_max(size.width, width);
        size.height += GLYPH_SIZE;
        text += *text == '\n';
    }
    return size;
}
