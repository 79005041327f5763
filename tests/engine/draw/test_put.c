/* GET, PUT and their arrays. */
#include "tests/support/canvas.h"

static uint8_t model_action(PutAction action, int target, int source)
{
    const int results[] = {[PUT_PSET] = source,
                           [PUT_PRESET] = 255 - source,
                           [PUT_AND] = target & source,
                           [PUT_OR] = target | source,
                           [PUT_XOR] = target ^ source};
    return (uint8_t)results[action];
}

/* `unchanged` is a copy of the source, which may itself be drawn over. */
static void put_and_expect(Canvas *canvas, const Surface *source, const Surface *unchanged,
                           Point at)
{
    const PutAction action = (PutAction)pick(canvas, PUT_PSET, PUT_XOR);
    surface_put(&canvas->target, source, at, action);
    FOR_EACH_PIXEL (&canvas->expected, x, y) {
        uint8_t *expected = pixel(&canvas->expected, x, y);
        const int over = pixel_or(unchanged, (Wide)x - at.x, (Wide)y - at.y, -1);
        if (over >= 0)
            *expected = model_action(action, *expected, over);
    }
}

PROPERTY(put_applies_its_action, 4000, 200, 12)
{
    const Surface source = any_picture(canvas, (Size){200, 12});
    put_and_expect(canvas, &source, &source, any_point(canvas, 10));
}

PROPERTY(put_within_one_surface_reads_before_it_writes, 4000, 60, 12)
{
    const Rect area = {pick(canvas, 0, 9), 2, 50, 9};
    const Surface source = surface_window(&canvas->target, area);
    const Surface unchanged = surface_copy(&source);
    const int y = pick(canvas, 0, 4);
    put_and_expect(canvas, &source, &unchanged, (Point){pick(canvas, -3, 12), y});
}

PROPERTY(get_copies_and_pads_with_black, 3000, 40, 20)
{
    const Point corner = any_point(canvas, 20);
    const int width = pick(canvas, -1, 40);
    const int height = pick(canvas, -1, 20);
    const Surface copy = surface_get(&canvas->target, (Rect){corner.x, corner.y, width, height});
    assert_int_equal(copy.width, int_max(width, 0));
    assert_int_equal(copy.height, int_max(height, 0));
    FOR_EACH_PIXEL (&copy, x, y)
        assert_int_equal(*pixel(&copy, x, y),
                         pixel_or(&canvas->expected, (Wide)corner.x + x, (Wide)corner.y + y, 0));
}

TEST(arrays_have_qbasic_layout)
{
    uint8_t pixels[] = {1, 2, 3, 99, 4, 5, 6, 99};
    const Surface source = {.pixels = pixels, .width = 3, .height = 2, .pitch = 4};
    const uint8_t expected[] = {24, 0, 2, 0, 1, 2, 3, 4, 5, 6};
    uint8_t array[sizeof expected] = {0};

    assert_int_equal(surface_to_array(&source, array, sizeof array - 1), sizeof expected);
    assert_int_equal(array[0], 0);
    assert_int_equal(surface_to_array(&source, array, sizeof array), sizeof expected);
    assert_memory_equal(array, expected, sizeof expected);

    const Surface over = surface_over_array(array, sizeof array);
    surface_write(&over, (Point){2, 1}, 42);
    assert_int_equal(array[9], 42);
}

TEST(bad_arrays_give_empty_surfaces)
{
    uint8_t array[] = {24, 0, 2, 0, 1, 2, 3, 4, 5, 6};
    assert_int_equal(surface_over_array(array, sizeof array - 1).width, 0);
    assert_int_equal(surface_over_array(array, 3).width, 0);
    array[0] = 20;
    assert_int_equal(surface_over_array(array, sizeof array).width, 0);
    assert_int_equal(surface_to_array(&(Surface){.width = 8192, .height = 1}, NULL, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(put_applies_its_action),
        cmocka_unit_test(put_within_one_surface_reads_before_it_writes),
        cmocka_unit_test(get_copies_and_pads_with_black),
        cmocka_unit_test(arrays_have_qbasic_layout),
        cmocka_unit_test(bad_arrays_give_empty_surfaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
