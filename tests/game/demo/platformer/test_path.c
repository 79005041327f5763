/* Enemies' paths, against distances worked out by hand. */
#include "game/demo/platformer/path.h"
#include "tests/support/check.h"

/* Its sides are 30, 40 and 50 long. */
static const Point TRIANGLE[] = {{10, 10}, {40, 10}, {40, 50}};

static void expect(Path *path, int pixels, Point place, int heading)
{
    const Point reached = path_advance(path, pixels * FIXED_ONE);
    assert_int_equal(reached.x, place.x);
    assert_int_equal(reached.y, place.y);
    assert_int_equal(path_heading(path), heading);
}

TEST(a_polygon_is_a_loop)
{
    const Object line = {.shape = OBJECT_POLYGON, .points = TRIANGLE, .point_count = 3};
    Path path = path_new(&line);
    expect(&path, 5, (Point){15, 10}, 1);
    expect(&path, 45, (Point){40, 30}, 0);
    expect(&path, 45, (Point){25, 30}, -1);
    expect(&path, 25 + 3 * 120, (Point){10, 10}, 1);
}

TEST(a_polyline_turns_back_at_each_end)
{
    const Object line = {.shape = OBJECT_POLYLINE, .points = TRIANGLE, .point_count = 3};
    Path path = path_new(&line);
    expect(&path, 80, (Point){40, 40}, 0);
    expect(&path, 40, (Point){30, 10}, -1);
    expect(&path, 25, (Point){15, 10}, 1);
}

TEST(a_path_may_be_long_or_have_no_length)
{
    Object line = {
        .shape = OBJECT_POLYLINE, .points = (Point[]){{0, 0}, {30000, 0}}, .point_count = 2};
    Path path = path_new(&line);
    expect(&path, 29000, (Point){29000, 0}, 1);

    line.points = (Point[]){{7, 7}, {7, 7}};
    path = path_new(&line);
    expect(&path, 3, (Point){7, 7}, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_is_a_loop),
        cmocka_unit_test(a_polyline_turns_back_at_each_end),
        cmocka_unit_test(a_path_may_be_long_or_have_no_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
