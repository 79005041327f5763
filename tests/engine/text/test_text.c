/* Text and character grids, against a model that picks each pixel's bits out of the font. */
#include "tests/support/canvas.h"
#include <string.h>

static void expect_glyph(Canvas *canvas, const Glyph *glyph, Wide left, Wide top, uint8_t colour)
{
    for (int y = 0; y < GLYPH_SIZE; y++)
        for (int x = 0; x < GLYPH_SIZE; x++)
            if (glyph->rows[y] & 0x80 >> x &&
                pixel_or(&canvas->expected, left + x, top + y, -1) >= 0)
                *pixel(&canvas->expected, (int)(left + x), (int)(top + y)) = colour;
}

enum { LONGEST_CHARACTER = 4, SOFT_HYPHEN = 0xAD };

static const Glyph ignored;

/* Returns the glyph that it should show as, or `ignored`. */
static const Glyph *append_any_character(Canvas *canvas, const Font *font, char *text)
{
    static const char *const beyond_latin_1[] = {"Ā", "€", "\U0010FFFF"};
    char *end = text + strlen(text);
    const int code = pick(canvas, 11, 255);
    if (one_in(canvas, 20)) {
        strcat(end, beyond_latin_1[code % 3]);
        return &font_default.glyphs[GLYPH_MISSING];
    }
    const bool could_continue = code >= 0x80 && code < 0xC0 && end > text && end[-1] < 0;
    if (could_continue || (code >= 0x80 && one_in(canvas, 2))) {
        end[0] = (char)(0xC0 + code / 64);
        end[1] = (char)(0x80 + code % 64);
        if (code == SOFT_HYPHEN)
            return &ignored;
        if (code > 0xA0 && memcmp(&font->glyphs[code], &(Glyph){{0}}, sizeof(Glyph)) == 0)
            return &font_default.glyphs[GLYPH_MISSING];
    } else {
        end[0] = (char)code;
    }
    return &font->glyphs[code];
}

PROPERTY(text_draws_set_bits_only, 4000, 90, 40)
{
    const Font *font = any_font(canvas);
    const Point at = any_point(canvas, 24);
    const uint8_t colour = any_colour(canvas);
    const int length = pick(canvas, 0, 40);
    char *text = memory_alloc((size_t)length * LONGEST_CHARACTER + 1);
    Point cell = {0, 0};
    Size size = {0, 0};
    for (int i = 0; i < length; i++) {
        const bool ends_line = one_in(canvas, 10);
        const Glyph *glyph = ends_line ? &ignored : append_any_character(canvas, font, text);
        size.height = (cell.y + 1) * GLYPH_SIZE;
        if (ends_line) {
            strcat(text, "\n");
            cell = (Point){0, cell.y + 1};
        }
        if (glyph == &ignored)
            continue;
        expect_glyph(canvas, glyph, (Wide)at.x + cell.x * GLYPH_SIZE,
                     (Wide)at.y + cell.y * GLYPH_SIZE, colour);
        size.width = int_max(size.width, ++cell.x * GLYPH_SIZE);
    }
    if (one_in(canvas, 2))
        text_draw(&canvas->target, font, at, colour, text);
    else
        text_print(&canvas->target, font, at, colour, "%s", text);
    assert_int_equal(text_size(text).width, size.width);
    assert_int_equal(text_size(text).height, size.height);
}

static uint8_t grid_pixel(const Grid *grid, Wide x, Wide y)
{
    if (x < 0 || y < 0)
        return grid->background;
    x /= grid->double_width ? 2 : 1;
    if (x / 8 >= grid->columns || y / 8 >= grid->rows)
        return grid->background;
    const Character character = grid->characters[y / 8 * grid->columns + x / 8];
    const int bits = grid->font->glyphs[character.code].rows[y % 8];
    if (!grid->multicolour)
        return bits & 0x80 >> x % 8 ? character.colour : grid->background;
    const uint8_t colours[] = {grid->background, grid->shared_colours[0], grid->shared_colours[1],
                               character.colour};
    return colours[bits >> (6 - x % 8 / 2 * 2) & 3];
}

PROPERTY(grids_scroll_by_pixels_alone_or_in_a_band, 4000, 70, 30)
{
    Grid grid = {.font = any_font(canvas), .shared_colours = GRID_ARTIFACT_COLOURS};
    grid.columns = pick(canvas, 0, 14);
    grid.rows = pick(canvas, 0, 8);
    grid.background = any_colour(canvas);
    grid.double_width = one_in(canvas, 2);
    grid.multicolour = one_in(canvas, 2);
    grid.characters = memory_alloc((size_t)(grid.columns * grid.rows) * sizeof(Character));
    for (int i = 0; i < grid.columns * grid.rows; i++)
        grid.characters[i] = (Character){any_colour(canvas), (uint8_t)(i * 37)};

    const Point scroll = any_point(canvas, 20);
    int16_t offsets[30] = {0};
    if (one_in(canvas, 2)) {
        grid_draw(&canvas->target, &grid, scroll);
    } else {
        for (int y = 0; y < 30; y++)
            offsets[y] = (int16_t)(pick(canvas, -1, 1) * 5);
        bands_draw(&canvas->target,
                   &(Band){.height = 30, .grid = &grid, .scroll = scroll, .line_offsets = offsets},
                   1);
    }
    FOR_EACH_PIXEL (&canvas->expected, x, y)
        *pixel(&canvas->expected, x, y) =
            grid_pixel(&grid, (Wide)scroll.x + x + offsets[y], (Wide)scroll.y + y);
}

TEST(writing_to_a_grid_is_clipped)
{
    Character characters[6] = {0};
    const Grid grid = {.characters = characters, .columns = 3, .rows = 2};
    grid_write(&grid, (Point){-1, 0}, 7, "abcdef");
    grid_write(&grid, (Point){2, 1}, 9, "xyz");
    grid_write(&grid, (Point){0, 2}, 9, "no");
    grid_write(&grid, (Point){0, -1}, 9, "no");
    const Character expected[] = {{'b', 7}, {'c', 7}, {'d', 7}, {0, 0}, {0, 0}, {'x', 9}};
    assert_memory_equal(characters, expected, sizeof expected);
}

TEST(a_grid_takes_utf_8_and_stray_bytes)
{
    /* Cut short, overlong, a surrogate, and beyond Unicode. */
    const char *text = "\uFEFFé\u00AD€\uFE0F\xE2\x82!\xC0\xA9\xED\xA0\x80\xF4\x90\x80\x80\xC3";
    const uint8_t codes[] = {0xE9, GLYPH_MISSING, 0xE2, 0x82, '!',  0xC0, 0xA9, 0xED,
                             0xA0, 0x80,          0xF4, 0x90, 0x80, 0x80, 0xC3, 0};
    Character characters[sizeof codes] = {0};
    grid_write(&(Grid){.characters = characters, sizeof codes, 1}, (Point){0, 0}, 7, text);
    for (size_t i = 0; i < sizeof codes; i++)
        assert_int_equal(characters[i].code, codes[i]);
}

TEST(the_default_font_has_latin_1_and_no_glyph_twice)
{
    for (int code = GLYPH_MISSING; code < FONT_GLYPHS; code += code == GLYPH_MISSING ? 2 : 1)
        for (int other = 0; other < code; other++)
            assert_memory_not_equal(&font_default.glyphs[code], &font_default.glyphs[other],
                                    sizeof(Glyph));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_draws_set_bits_only),
        cmocka_unit_test(grids_scroll_by_pixels_alone_or_in_a_band),
        cmocka_unit_test(writing_to_a_grid_is_clipped),
        cmocka_unit_test(a_grid_takes_utf_8_and_stray_bytes),
        cmocka_unit_test(the_default_font_has_latin_1_and_no_glyph_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
