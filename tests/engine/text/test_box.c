/* text_box(), against a model that tries each place to break and sets each pixel by itself. */
#include "tests/support/canvas.h"
#include "tests/support/typefaces.h"
#include <string.h>

enum { LONGEST = 150, SPACE = 1, HYPHEN = 2, NEW_LINE = SAMPLE_GLYPHS, LINES_MAX = LONGEST };

/* By glyph, and then a new line. No typeface here has the first. */
static const char *const spellings[] = {"Ω", " ", "-", "a", "b", "c", "é", "€", "😀", "\n"};

typedef struct {
    int first, end, next;
} Line;

typedef struct {
    const SampleTypeface *sample; /* or NULL for the default font */
    int glyphs[LONGEST], offsets[LONGEST + 1], length;
    char text[4 * LONGEST + 1];
    Rect box;
    TextStyle style;
    Line lines[LINES_MAX];
    int line_count, step, height;
} Case;

static int width_of(const Case *given, int first, int end)
{
    if (!given->sample)
        return (end - first) * GLYPH_SIZE;
    int width = 0;
    for (int i = first; i < end; i++)
        width +=
            given->sample->glyphs[given->glyphs[i]].advance +
            (i > first ? given->sample->kerning[given->glyphs[i - 1] + 1][given->glyphs[i]] : 0);
    return width;
}

static bool may_end_at(const Case *given, int first, int end)
{
    const int *glyph = given->glyphs + end;
    if (glyph[0] == SPACE)
        return glyph[-1] != SPACE;
    return glyph[-1] == HYPHEN && glyph[0] != HYPHEN && end - 2 >= first && glyph[-2] != SPACE;
}

static Line line_from(const Case *given, int first)
{
    int last = first;
    while (last < given->length && given->glyphs[last] != NEW_LINE)
        last++;
    int end = last;
    while (given->box.width > 0 && width_of(given, first, end) > given->box.width)
        end--;
    int chosen = end;
    while (end < last && chosen > first && !may_end_at(given, first, chosen))
        chosen--;
    if (chosen == first && end < last)
        chosen = int_max(end, first + 1);
    int next = chosen;
    while (next < last && given->glyphs[next] == SPACE)
        next++;
    return (Line){first, chosen, next + (next == last && last < given->length)};
}

static bool has_ink(const Case *given, int glyph, int x, int y)
{
    if (given->sample)
        return given->sample->ink[glyph][y][x];
    const uint32_t code = sample_codes[glyph];
    const Glyph *drawn = &font_default.glyphs[code > 0 && code < 256 ? code : GLYPH_MISSING];
    return x < 8 && y < 8 && drawn->rows[y] & 0x80 >> x;
}

static Wide place(Wide start, int room, int size, unsigned halves)
{
    const Wide spare = (Wide)room - size;
    return start + (halves == 0 ? 0 : halves == 2 ? spare : (spare - (spare & 1)) / 2);
}

static void expect_glyph(Canvas *canvas, const Case *given, int glyph, Wide left, Wide top,
                         uint8_t colour)
{
    for (int y = 0; y < SAMPLE_LARGEST; y++)
        for (int x = 0; x < SAMPLE_LARGEST; x++)
            if (has_ink(given, glyph, x, y) &&
                pixel_or(&canvas->expected, left + x, top + y, -1) >= 0)
                *pixel(&canvas->expected, (int)(left + x), (int)(top + y)) = colour;
}

static void expect_lines(Canvas *canvas, const Case *given, Point shift, uint8_t colour)
{
    static const PackGlyph square = {.advance = GLYPH_SIZE};
    const Rect box = given->box;
    Wide top = place(box.y, box.height, given->height, given->style.vertical_align) + shift.y;
    for (const Line *line = given->lines; line < given->lines + given->line_count; line++) {
        const Wide left =
            place(box.x, box.width, width_of(given, line->first, line->end), given->style.align);
        const int end = int_min(line->end, given->style.reveals ? given->style.revealed : LONGEST);
        for (int i = line->first; i < end; i++) {
            const PackGlyph *glyph =
                given->sample ? &given->sample->glyphs[given->glyphs[i]] : &square;
            const Wide pen = left + width_of(given, line->first, i + 1) - glyph->advance;
            expect_glyph(canvas, given, given->glyphs[i], pen + glyph->x + shift.x, top + glyph->y,
                         colour);
        }
        top += given->step;
    }
}

static void make_case(Canvas *canvas, Case *given)
{
    given->sample = one_in(canvas, 4) ? NULL : sample_typeface(&canvas->random);
    given->length = pick(canvas, 0, one_in(canvas, 10) ? LONGEST : 30);
    for (int i = 0; i < given->length; i++) {
        given->glyphs[i] = pick(canvas, 0, one_in(canvas, 6) ? NEW_LINE : NEW_LINE - 1);
        given->offsets[i + 1] = (int)strlen(strcat(given->text, spellings[given->glyphs[i]]));
    }
    given->box = rect_at(any_point(canvas, 24), (Size){int_max(pick(canvas, -30, 90), 0),
                                                       int_max(pick(canvas, -20, 60), 0)});
    given->style =
        (TextStyle){.typeface = given->sample ? typeface_open(&given->sample->record, NULL) : NULL,
                    .colour = any_colour(canvas),
                    .align = (Align)pick(canvas, 0, 2),
                    .vertical_align = (VerticalAlign)pick(canvas, 0, 2),
                    .line_gap = (int16_t)pick(canvas, -3, 3),
                    .shadow = {pick(canvas, -1, 1), pick(canvas, 0, 1)},
                    .shadow_colour = any_colour(canvas),
                    .reveals = one_in(canvas, 4),
                    .revealed = pick(canvas, -1, 30)};
}

PROPERTY(a_box_is_wrapped_aligned_and_drawn, 4000, 90, 50)
{
    Case given = {0};
    make_case(canvas, &given);
    const int line_height = given.sample ? given.sample->record.line_height : GLYPH_SIZE;
    int next = 0, widest = 0;
    given.step = line_height + given.style.line_gap;
    while (next < given.length) {
        const int height = given.line_count * given.step + line_height;
        if (given.line_count > 0 && given.box.height > 0 && height > given.box.height)
            break;
        const Line line = given.lines[given.line_count++] = line_from(&given, next);
        widest = int_max(widest, width_of(&given, line.first, line.end));
        given.height = height;
        next = line.next;
    }
    if (given.style.shadow.x != 0 || given.style.shadow.y != 0)
        expect_lines(canvas, &given, given.style.shadow, given.style.shadow_colour);
    expect_lines(canvas, &given, (Point){0, 0}, given.style.colour);

    const TextLayout drawn = text_box(&canvas->target, given.box, given.text, given.style);
    assert_int_equal(drawn.rest - given.text, given.offsets[next]);
    assert_int_equal(drawn.characters, next);
    assert_int_equal(drawn.lines, given.line_count);
    assert_int_equal(drawn.area.width, widest);
    assert_int_equal(drawn.area.height, given.height);
    const TextLayout measured = text_box(NULL, given.box, given.text, given.style);
    assert_memory_equal(&measured, &drawn, sizeof drawn);
}

static const char *rest_of(const char *text, int columns, int rows)
{
    return text_box(NULL, (Rect){0, 0, 8 * columns, 8 * rows}, text, (TextStyle){0}).rest;
}

TEST(pages_and_lines_end_as_files_have_them)
{
    assert_string_equal(rest_of("one\r\ntwo", 3, 1), "two");
    assert_string_equal(rest_of("\uFEFFone two", 3, 1), "two");
    assert_string_equal(rest_of("one\ftwo", 9, 9), "two");
    assert_string_equal(rest_of("one\r\n\f\r\ntwo", 9, 9), "two");
    assert_string_equal(rest_of("one\n\ntwo", 9, 1), "\ntwo");
}

TEST(japanese_breaks_anywhere_but_beside_its_punctuation)
{
    assert_string_equal(rest_of("a 日本語です", 5, 1), "です");
    assert_string_equal(rest_of("日本語。です", 3, 1), "語。です");
    assert_string_equal(rest_of("日本「語」", 3, 1), "「語」");
}

TEST(a_line_may_break_at_a_zero_width_space_but_not_at_a_joiner)
{
    assert_string_equal(rest_of("a one\u200Btwo", 6, 1), "two");
    assert_string_equal(rest_of("a one\u200Btwo", 5, 1), "two");
    assert_string_equal(rest_of("a one\u00ADtwo", 6, 1), "one\u00ADtwo");
    assert_string_equal(rest_of("a one-\u2060two", 7, 1), "one-\u2060two");
    assert_string_equal(rest_of("日本\uFE00語", 2, 1), "語");
    assert_string_equal(rest_of("one \u200B", 3, 1), "");
}

TEST(ignored_characters_are_not_drawn_measured_or_counted)
{
    static uint8_t pixels[2][8][40];
    const char *const texts[] = {"a\u00ADb\uFE0F\U000E0001c\xAD", "abc\xAD"};
    for (int i = 0; i < 2; i++) {
        const Surface target = {.pixels = pixels[i][0], .width = 40, .height = 8, .pitch = 40};
        const TextStyle style = {.colour = 1, .reveals = true, .revealed = 2};
        const TextLayout layout = text_box(&target, (Rect){0}, texts[i], style);
        assert_int_equal(layout.characters, 4);
        assert_int_equal(layout.area.width, 32);
        assert_int_equal(text_size(texts[i]).width, 32);
        text_draw(&target, &font_default, (Point){4, 0}, 2, texts[i]);
    }
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
}

TEST(the_layout_has_the_area_and_the_cursor)
{
    const TextStyle style = {.align = ALIGN_CENTRE, .vertical_align = ALIGN_BOTTOM};
    const TextLayout layout = text_box(NULL, (Rect){100, 50, 0, 0}, "Héros\nab ", style);
    assert_memory_equal(&layout.area, (&(Rect){80, 34, 40, 16}), sizeof(Rect));
    assert_memory_equal(&layout.end, (&(Point){112, 42}), sizeof(Point));
    const Point after_enter = text_box(NULL, (Rect){5, 6, 0, 0}, "ab\n", (TextStyle){0}).end;
    assert_memory_equal(&after_enter, (&(Point){5, 14}), sizeof(Point));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_wrapped_aligned_and_drawn),
        cmocka_unit_test(pages_and_lines_end_as_files_have_them),
        cmocka_unit_test(japanese_breaks_anywhere_but_beside_its_punctuation),
        cmocka_unit_test(a_line_may_break_at_a_zero_width_space_but_not_at_a_joiner),
        cmocka_unit_test(ignored_characters_are_not_drawn_measured_or_counted),
        cmocka_unit_test(the_layout_has_the_area_and_the_cursor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
