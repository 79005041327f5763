#include "engine/text/wrap.h"

#include "engine/text/utf8.h"

enum { ZERO_WIDTH_SPACE = 0x200B };

static bool is_one_of(uint32_t code, const uint_least16_t *codes)
{
    while (*codes != 0 && *codes != code)
        codes++;
    return *codes != 0;
}

/* Chinese and Japanese have no spaces. Korean has, so its syllables are left out. */
static bool is_unspaced(uint32_t code)
{
    return code >= 0x2E80 &&
           (code <= 0x9FFF || (code >= 0xF900 && code <= 0xFAFF) ||
            (code >= 0xFF00 && code <= 0xFFEF) || (code >= 0x20000 && code <= 0x3FFFF));
}

static bool is_dash(uint32_t code)
{
    return code == '-' || code == u'‐' || code == u'–' || code == u'—';
}

/* Whether a line may break between `left` and `right`, neither of which is a space. `earlier` is
 * the character before `left`: a dash that follows a space is a minus sign, so -5 stays whole. */
static bool may_break(uint32_t earlier, uint32_t left, uint32_t right)
{
    if (is_dash(left))
        return earlier != ' ' && !is_dash(right);
    return (is_unspaced(left) || is_unspaced(right)) && !is_one_of(left, u"([「『（【〈《“‘") &&
           !is_one_of(right, u",.!?:;)]、。，．・：；！？」』）】〉》”’…ー々"
                             u"ぁぃぅぇぉっゃゅょァィゥェォッャュョ");
}

static bool is_space(uint32_t code)
{
    return code == ' ' || code == '\t';
}

/* '\r' counts only before '\n' or '\f', since it may be a redefined character. */
static bool is_line_end(const char *text)
{
    const char first = text[text[0] == '\r' && text[1] != '\0'];
    return first == '\0' || first == '\n' || first == '\f';
}

/* Ends a line's visible text at `end`, and skips the spaces and line or page break that follow. */
static WrappedLine line_ending_at(const char *end, int width)
{
    const char *next = utf8_skip_ignored(end);
    while (is_space((uint8_t)*next))
        next = utf8_skip_ignored(next + 1);
    bool ends_page = false;
    if (is_line_end(next) && *next != '\0') {
        next += *next == '\r';
        const char mark = *next++;
        ends_page = mark == '\f' || *next == '\f';
        next += mark == '\n' && ends_page;
        /* Skip the line end after a '\f', or the next page would start with a blank line. */
        if (ends_page && is_line_end(next) && *next != '\0' && *next != '\f')
            next += 1 + (*next == '\r');
    }
    return (WrappedLine){end, next, width, ends_page};
}

/* Measures text up to `stop`, the end of the line or the first character that does not fit in
 * `room`, and returns where it stopped. */
static inline const char *fit(const Typeface *typeface, const char *text, const char *stop,
                              int room, int *width)
{
    const int8_t *kerning = typeface->kerning;
    int pen = 0;
    while (text != stop && ((uint8_t)*text > '\r' || !is_line_end(text))) {
        const char *next = text;
        const uint32_t code = utf8_next(&next);
        if (code & UTF8_IGNORED) {
            text = next;
            continue;
        }
        const PackGlyph *glyph = typeface_glyph(typeface, code);
        const int after = pen + kerning[glyph->kerning_column] + glyph->advance;
        if (after > room || after < -WRAP_WIDEST)
            break;
        pen = after;
        kerning = typeface_kerning_after(typeface, glyph);
        text = next;
    }
    *width = pen;
    return text;
}

/* The last place to break, up to `limit`; or `text` if there is none. */
static const char *last_break(const char *text, const char *limit)
{
    const char *word = limit;
    while (word > text && !is_space((uint8_t)*word))
        word--;
    const char *found = word;
    while (found > text && is_space((uint8_t)found[-1]))
        found--;
    word += is_space((uint8_t)*word);
    bool is_joined = false, is_parted = false; /* by what is ignored between `left` and `right` */
    for (uint32_t earlier = ' ', left = ' '; word <= limit;) {
        const char *place = word;
        const uint32_t right = utf8_next(&word);
        if (right & UTF8_IGNORED) {
            is_parted |= (right & ~UTF8_IGNORED) == ZERO_WIDTH_SPACE;
            is_joined |= is_one_of(right & ~UTF8_IGNORED, u"\u200D\u2060\uFEFF");
            continue;
        }
        if (left != ' ' && (is_parted || (!is_joined && may_break(earlier, left, right))))
            found = place;
        is_joined = is_parted = false;
        earlier = left;
        left = right;
    }
    return found;
}

WrappedLine wrap_line(const Typeface *typeface, const char *text, int room)
{
    int width;
    text = utf8_skip_ignored(text);
    const char *limit = fit(typeface, text, NULL, room, &width);
    if (is_line_end(limit))
        return line_ending_at(limit, width);
    const char *end = last_break(text, limit);
    if (end == text)
        end = limit;
    if (end == text)
        utf8_next(&end);
    if (end != limit)
        fit(typeface, text, end, INT32_MAX, &width);
    return line_ending_at(end, width);
}
