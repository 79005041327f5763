/* Styled sprites and translucent fills, against a per-pixel model. */
#include "engine/draw/sheet.h"
#include "engine/draw/translucency.h"
#include "tests/support/blends.h"
#include "tests/support/worlds.h"
#include <math.h>

static uint8_t mixed(const Palette *palette, Fixed opacity, int front, int behind)
{
    const uint8_t *a = &palette->colours[front].red;
    const uint8_t *b = &palette->colours[behind].red;
    uint8_t levels[3];
    for (int i = 0; i < 3; i++)
        levels[i] = (uint8_t)floor(b[i] + (a[i] - b[i]) * (opacity / 65536.0) + 0.5);
    return model_nearest_blend(palette, (Colour){levels[0], levels[1], levels[2]});
}

PROPERTY(fills_show_the_colour_nearest_to_the_mix, 12, 70, 30)
{
    Palette palette = palette_default;
    for (int i = 0; i < PALETTE_SIZE && canvas->seed % 3 > 0; i++)
        for (int level = 0; level < 3; level++) /* few levels make equal colours and ties */
            ((uint8_t *)&palette.colours[i])[level] =
                (uint8_t)(canvas->seed % 3 == 1 ? pick(canvas, 0, 63) : 20 * pick(canvas, 0, 3));
    const Fixed opacity = one_in(canvas, 4) ? FIXED_ONE : pick(canvas, 0, FIXED_ONE);
    const Translucency *translucency = translucency_new(&palette, opacity);
    for (int fills = 0; fills < 40; fills++) {
        const Rect area = any_rect(canvas);
        const uint8_t colour = fills % 8 == 0 ? 0 : any_colour(canvas);
        surface_fill_translucent(&canvas->target, area, colour, translucency);
        FOR_EACH_PIXEL (&canvas->expected, x, y)
            if (rect_contains(area, (Point){x, y}))
                *pixel(&canvas->expected, x, y) =
                    mixed(&palette, opacity, colour, *pixel(&canvas->expected, x, y));
        canvas_check(canvas);
    }
}

/* Noise shows any slip, which a real table might hide. */
static Translucency noise;
static uint8_t colour_map[PALETTE_SIZE];

static int make_tables(void **state)
{
    (void)state;
    Random random = {1};
    for (size_t i = 0; i < sizeof noise; i++)
        ((uint8_t *)&noise)[i] = (uint8_t)(i < PALETTE_SIZE ? i : random_next(&random));
    for (int i = 0; i < PALETTE_SIZE; i++)
        colour_map[i] = i % 5 == 1 ? 0 : (uint8_t)random_next(&random);
    return 0;
}

static Fixed any_scale(Canvas *canvas)
{
    const int sort = pick(canvas, 0, 9);
    if (sort < 4)
        return sort * FIXED_ONE;
    return sort < 9 ? pick(canvas, FIXED_ONE / 4, 3 * FIXED_ONE)
                    : pick(canvas, 1, 500) << pick(canvas, 0, 16);
}

static SpriteStyle any_style(Canvas *canvas)
{
    SpriteStyle style = {.flip = (Flip)pick(canvas, FLIP_NONE, FLIP_BOTH)};
    style.pivot = (Point){pick(canvas, -5, 30), (int)canvas->seed % 12};
    if (!one_in(canvas, 3)) {
        style.scale = any_scale(canvas);
        style.scale_y = one_in(canvas, 2) ? 0 : any_scale(canvas);
        style.angle =
            one_in(canvas, 2) ? pick(canvas, -4, 4) * ANGLE_TURN / 4 : pick(canvas, -2000, 2000);
    }
    style.translucency = one_in(canvas, 3) ? &noise : NULL;
    style.colour_map = one_in(canvas, 3) ? colour_map : NULL;
    style.flash = one_in(canvas, 4);
    style.flash_colour = one_in(canvas, 3) ? 0 : any_colour(canvas);
    return style;
}

/* Along one axis, the sprite's pixel under the middle of the target's, or -1. Steps are in 16.16.
 */
static int model_position(double x, double y, Point direction, Fixed scale, int pivot, int length,
                          bool flipped)
{
    const double inverse = floor(65536 / fmin(scale / 65536.0, 256));
    const double place = pivot + ((x + 0.5) * floor(direction.x * inverse / 65536) +
                                  (y + 0.5) * floor(direction.y * inverse / 65536)) /
                                     65536;
    if (scale < 256 || place < 0 || place >= length)
        return -1;
    return flipped ? length - 1 - (int)place : (int)place;
}

static void expect_styled(Canvas *canvas, const PackPicture *record, Point at, SpriteStyle style)
{
    const Fixed scale = style.scale ? style.scale : FIXED_ONE;
    const Fixed cosine = fixed_cos(style.angle), sine = fixed_sin(style.angle);
    FOR_EACH_PIXEL (&canvas->expected, x, y) {
        const double across = (double)x - at.x, down = (double)y - at.y;
        const int u = model_position(across, down, (Point){cosine, sine}, scale, style.pivot.x,
                                     record->width, style.flip & FLIP_X);
        const int v = model_position(across, down, (Point){-sine, cosine},
                                     style.scale_y ? style.scale_y : scale, style.pivot.y,
                                     record->height, style.flip & FLIP_Y);
        if (u < 0 || v < 0)
            continue;
        const int index = v * record->width + u;
        uint8_t *shown = pixel(&canvas->expected, x, y);
        uint8_t colour = ITEMS(uint8_t, &record->pixels)[index];
        if (record->soft_alpha.pixels.count > 0 &&
            ITEMS(uint8_t, &record->soft_alpha.pixels)[index])
            colour = model_blend(&record->soft_alpha, index, *shown);
        else if (colour == 0)
            continue;
        else if (style.flash || style.colour_map)
            colour = style.flash ? style.flash_colour : colour_map[colour];
        if (style.translucency)
            colour = colour ? noise.table[colour * PALETTE_SIZE + *shown] : noise.colour_0[*shown];
        *shown = colour;
    }
}

static void draw_any_styled(Canvas *canvas, Size largest, Point at, SpriteStyle style)
{
    Pack *pack = builder_start(1 << 15, 1);
    const int width = one_in(canvas, 8) ? 16 : pick(canvas, 1, largest.width);
    PackPicture *record = builder_picture(pack, 0, width, pick(canvas, 1, largest.height), 1);
    const int top = (int)canvas->seed % 3, bottom = record->height - (int)canvas->seed / 3 % 3;
    if (one_in(canvas, 4))
        add_soft_alpha(canvas, pack, &record->soft_alpha, record->pixels.count);
    const Surface picture = sheet_surface(record);
    FOR_EACH_PIXEL (&picture, x, y)
        *pixel(&picture, x, y) =
            y < top || y >= bottom || (x + y) % 17 < 5 ? 0 : any_colour(canvas);
    *ITEMS(PackFrame, &record->frames) = (PackFrame){.width = width, .height = record->height};
    sprite_draw_styled(&canvas->target, sheet_frame(sheet_open(record), 0), at, style);
    expect_styled(canvas, record, at, style);
}

PROPERTY(styled_sprites_agree_with_the_model, 6000, 90, 40)
{
    const Point at = any_point(canvas, 12);
    draw_any_styled(canvas, (Size){40, 24}, at, any_style(canvas));
}

PROPERTY(so_do_those_on_a_screen_and_on_larger_targets, 300, 0, 0)
{
    const Size sizes[] = {{320, 70}, {320, 70}, {100, 300}, {4500, 5}};
    canvas_resize(canvas, sizes[canvas->seed % 4]);
    SpriteStyle style = any_style(canvas);
    if (canvas->seed % 4 >= 2)
        style.scale = pick(canvas, 5 * FIXED_ONE, 300 * FIXED_ONE);
    draw_any_styled(canvas, (Size){40, 24}, any_point(canvas, 2), style);
}

/* Wide enough for every width of strip, and taller than one list of rows. */
PROPERTY(so_do_large_upright_ones, 400, 0, 0)
{
    canvas_resize(canvas, (Size){100, 150});
    SpriteStyle style = any_style(canvas);
    style.scale = one_in(canvas, 3) ? 0 : pick(canvas, FIXED_ONE / 2, 5 * FIXED_ONE / 2);
    style.scale_y = 0;
    style.angle = one_in(canvas, 8) ? ANGLE_TURN / 2 : 0;
    const Point at = {pick(canvas, -5, 50), pick(canvas, -5, 50)};
    draw_any_styled(canvas, (Size){90, 140}, at, style);
}

/* Each is placed so that it lands on the target all the same. */
PROPERTY(so_do_those_with_the_farthest_pivots, 300, 60, 40)
{
    SpriteStyle style = any_style(canvas);
    const int times = pick(canvas, 1, 2), sign = one_in(canvas, 2) ? 1 : -1;
    style.scale = style.scale_y = times * FIXED_ONE;
    style.angle = sign > 0 ? 0 : ANGLE_TURN / 2;
    style.pivot.x = (one_in(canvas, 2) ? 1 : -1) * (INT16_MAX - pick(canvas, 0, 2));
    style.pivot.y = (one_in(canvas, 2) ? 1 : -1) * (INT16_MAX - pick(canvas, 0, 2));
    const Point at = point_add(point_scale(style.pivot, sign * times), (Point){10, 10});
    draw_any_styled(canvas, (Size){40, 24}, at, style);
}

TEST(a_quarter_turn_is_clockwise_about_the_pivot)
{
    const Sprite sprite = sprite_new(&(Surface){(uint8_t[]){1, 2, 3, 4, 5, 6}, 3, 2, .pitch = 3});
    const Surface target = surface_new((Size){4, 4});
    sprite_draw_styled(&target, &sprite, (Point){2, 2},
                       (SpriteStyle){.angle = ANGLE_TURN / 4, .pivot = {1, 0}});
    const uint8_t expected[] = {0, 0, 0, 0, 4, 1, 0, 0, 5, 2, 0, 0, 6, 3, 0, 0};
    assert_memory_equal(target.pixels, expected, sizeof expected);
    memory_release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_show_the_colour_nearest_to_the_mix),
        cmocka_unit_test(styled_sprites_agree_with_the_model),
        cmocka_unit_test(so_do_those_on_a_screen_and_on_larger_targets),
        cmocka_unit_test(so_do_large_upright_ones),
        cmocka_unit_test(so_do_those_with_the_farthest_pivots),
        cmocka_unit_test(a_quarter_turn_is_clockwise_about_the_pivot),
    };
    return cmocka_run_group_tests(tests, make_tables, NULL);
}
