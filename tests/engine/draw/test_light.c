/* Darkness and lights, against a per-pixel model. */
#include "engine/draw/light.h"
#include "tests/support/blends.h"
#include "tests/support/canvas.h"

/* Noise shows any slip. As in a real table, black is one colour and full light changes nothing. */
static ShadeTable noise;

static int make_noise(void **state)
{
    (void)state;
    Random random = {1};
    for (int shade = 0; shade <= 15; shade++)
        for (int i = 0; i < PALETTE_SIZE; i++)
            noise.table[shade][i] = (uint8_t)(shade == 0    ? 7
                                              : shade == 15 ? i
                                                            : (int)random_next(&random));
    return 0;
}

/* In quarters of a shade. */
static int model_brightness(int x, int y, int unlit_shade, const RoundLight *lights, int count)
{
    double sum = 4 * unlit_shade;
    for (const RoundLight *light = lights; light < lights + count; light++) {
        if (light->radius < 4)
            continue;
        const double radius = fmin(light->radius, 2048);
        const double across = (double)x - light->at.x, down = (double)y - light->at.y;
        const double square = (across * across + down * down) * floor(0x1p28 / (radius * radius));
        const double left = 1 - floor(square / 0x1p21) / 128;
        if (left > 0 && fabs(across) < radius && fabs(down) < radius)
            sum += floor(75 * left * left);
    }
    return (int)fmin(sum, 60);
}

static void draw_any_lights(Canvas *canvas)
{
    static const int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    RoundLight lights[6];
    const int count = pick(canvas, 0, 6);
    for (int i = 0; i < count; i++) {
        lights[i].at = any_point(canvas, 30);
        lights[i].radius =
            one_in(canvas, 10) ? any_coordinate(canvas, 3000, 5) : pick(canvas, 0, 40);
    }
    const Fixed darkness = one_in(canvas, 3) ? FIXED_ONE : pick(canvas, -5000, FIXED_ONE + 5000);
    surface_shade(&canvas->target, &noise, darkness, lights, count);

    const int unlit = 15 - (int)floor(15 * fmin(fmax(darkness / 65536.0, 0), 1) + 0.5);
    FOR_EACH_PIXEL (&canvas->expected, x, y) {
        int across[2]; /* in sixteenths of a shade, at the cell's top and at its bottom */
        for (int i = 0; i < 2; i++) {
            const int row = y - y % 4 + 1 + 4 * i;
            across[i] = model_brightness(x - x % 4, row, unlit, lights, count) * (4 - x % 4) +
                        model_brightness(x - x % 4 + 4, row, unlit, lights, count) * (x % 4);
        }
        const int brightness = y % 4 < 2 ? across[0] : (across[0] + across[1]) / 2;
        const int shade = (brightness + bayer[y % 4][x % 4]) / 16;
        *pixel(&canvas->expected, x, y) = noise.table[shade][*pixel(&canvas->expected, x, y)];
    }
}

PROPERTY(lights_agree_with_the_model, 1500, 110, 40)
{
    draw_any_lights(canvas);
}

PROPERTY(so_do_those_on_a_wide_target, 150, 0, 0)
{
    canvas_resize(canvas, (Size){pick(canvas, 630, 1400), 7});
    draw_any_lights(canvas);
}

/* What users are told, with no word of how the mask works. */
TEST(a_light_is_full_in_the_middle_and_ends_at_its_radius_and_two_add_up)
{
    Palette greys = {0};
    for (uint8_t i = 0; i <= 60; i++)
        greys.colours[i] = (Colour){i, i, i};
    const ShadeTable *shades = shade_table_new(&greys);
    const RoundLight lights[] = {{{60, 50}, 45}, {{120, 50}, 45}};
    Surface lit[2];
    for (int i = 0; i < 2; i++) {
        lit[i] = surface_new((Size){180, 100});
        surface_clear(&lit[i], 60);
        surface_shade(&lit[i], shades, FIXED(0.8), lights, i + 1);
    }
    FOR_EACH_PIXEL (&lit[0], x, y) {
        const double distance = hypot(x - 60, y - 50);
        if (distance < 12 || distance > 45 + 4)
            assert_int_equal(*pixel(&lit[0], x, y), distance < 12 ? 60 : 12);
        assert_true(*pixel(&lit[1], x, y) >= *pixel(&lit[0], x, y));
    }
    const int one = *pixel(&lit[0], 90, 50) - 12, both = *pixel(&lit[1], 90, 50) - 12;
    assert_true(one >= 16);
    assert_in_range(both, 2 * one - 4, 2 * one + 4);
    memory_release();
}

TEST(each_shade_is_the_best_colour_for_its_share_of_the_light)
{
    const ShadeTable *shades = shade_table_new(&palette_default);
    for (int shade = 0; shade <= 15; shade++) {
        for (int i = 0; i < PALETTE_SIZE; i++) {
            const Colour full = palette_default.colours[i];
            const Colour dimmed = {(uint8_t)lround(full.red * shade / 15.0),
                                   (uint8_t)lround(full.green * shade / 15.0),
                                   (uint8_t)lround(full.blue * shade / 15.0)};
            assert_int_equal(shades->table[shade][i],
                             shade == 15 ? i : model_nearest_blend(&palette_default, dimmed));
        }
    }
    memory_release();
}

TEST(grey_stays_grey_though_a_green_or_a_purple_is_nearer)
{
    const Palette palette = {{{0, 0, 0}, {21, 21, 21}, {42, 42, 42}, {8, 13, 8}, {33, 27, 34}}};
    const ShadeTable *shades = shade_table_new(&palette);
    for (int shade = 0; shade <= 15; shade++)
        assert_in_range(shades->table[shade][2], 0, 2);
    const Translucency *translucency = translucency_new(&palette, FIXED(0.75));
    const Surface grey = {(uint8_t[]){2}, 1, 1, .pitch = 1};
    surface_fill_translucent(&grey, surface_bounds(&grey), 0, translucency);
    assert_in_range(grey.pixels[0], 0, 1);
    memory_release();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lights_agree_with_the_model),
        cmocka_unit_test(so_do_those_on_a_wide_target),
        cmocka_unit_test(a_light_is_full_in_the_middle_and_ends_at_its_radius_and_two_add_up),
        cmocka_unit_test(each_shade_is_the_best_colour_for_its_share_of_the_light),
        cmocka_unit_test(grey_stays_grey_though_a_green_or_a_purple_is_nearer),
    };
    return cmocka_run_group_tests(tests, make_noise, NULL);
}
