#include "kernel/video/scroll.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

/* A model of unchained video memory. */
static uint8_t bitplanes[VGA_BITPLANES][VGA_BITPLANE_SIZE];
static Scroll pages;
static uint8_t back_buffer[VGA_PIXELS_MAX], on_screen[VGA_PIXELS_MAX];
static Rect whole;
static uint32_t shown_origin;

volatile uint8_t *vga_select_bitplane(int bitplane)
{
    assert_in_range(bitplane, 0, VGA_BITPLANES - 1);
    return bitplanes[bitplane];
}

static bool page_is_on_screen(uint32_t origin)
{
    for (uint32_t i = 0; i < (uint32_t)whole.height * VGA_WIDTH; i++)
        if (bitplanes[(origin + i) % 4][(origin + i) / 4] != on_screen[i])
            return false;
    return true;
}

static void draw(Point camera)
{
    for (int y = 0; y < whole.height; y++)
        for (int x = 0; x < whole.width; x++)
            back_buffer[y * whole.width + x] =
                ((x + camera.x) * 40503U + (y + camera.y) * 2654435761U) >> 9;
}

static Frame frame_of(Rect area, Point hint)
{
    return (Frame){back_buffer, dirty.size, area, hint,
                   .whole_at = dirty.count - DIRTY_RECTS_KEPT - 1}; /* all is forgotten */
}

static void expect_shown(Rect area, uint32_t origin)
{
    const int margin = (VGA_WIDTH - whole.width) / 2;
    for (int y = area.y; y < area.y + area.height; y++)
        memcpy(&on_screen[y * VGA_WIDTH + margin + area.x], &back_buffer[y * whole.width + area.x],
               area.width);
    assert_true(page_is_on_screen(origin));
    shown_origin = origin;
}

static void present_frame(Frame frame)
{
    const uint32_t origin = scroll_write(&pages, &frame);
    assert_in_range(origin, 0, SCROLL_MEMORY - whole.height * VGA_WIDTH);
    assert_true(page_is_on_screen(shown_origin)); /* the beam was still drawing that one */
    expect_shown(frame.area, origin);
}

static void present(Rect area, Point hint)
{
    present_frame(frame_of(area, hint));
}

/* As a view does it, so that only the new edges are listed as changed. */
static void present_scrolled(Point camera, Point step)
{
    Frame frame = frame_of(whole, camera);
    frame.whole_at = dirty.count;
    frame.follows_whole = true;
    draw(camera);
    dirty_add(whole);
    dirty_declare_scrolled(frame.whole_at, step);
    present_frame(frame);
}

static int between(int lowest, int highest)
{
    return lowest + (int)(lrand48() % (highest - lowest + 1));
}

TEST(travel_round_the_memory_both_ways)
{
    Point camera = {0, 0};
    for (int frame = 0; frame < 300; frame++) {
        camera = point_add(camera, frame < 150 ? (Point){3, 6} : (Point){1, -7});
        draw(camera);
        present(whole, camera);
    }
}

TEST(steps_of_any_size)
{
    Point camera = {0, 0};
    for (int frame = 0; frame < 200; frame++) {
        camera = point_add(camera, (Point){between(-400, 400), between(-60, 80)});
        draw(camera);
        present(whole, camera);
    }
}

TEST(a_wrong_hint_changes_no_pixel)
{
    static const Point extremes[] = {{INT32_MIN, INT32_MAX}, {INT32_MAX, INT32_MIN}};
    for (int frame = 0; frame < 60; frame++) {
        draw((Point){frame / 3, 0});
        present(whole, frame % 10 < 2 ? extremes[frame % 2] : (Point){-frame, frame * 40});
    }
}

TEST(only_the_area_changes)
{
    for (int frame = 0; frame < 100; frame++) {
        const Rect area = {between(-50, 300), between(-50, 190), between(0, 400), between(0, 250)};
        draw((Point){frame, frame});
        present(rect_intersect(area, whole), (Point){frame, frame});
    }
}

TEST(small_areas_under_a_camera_that_mostly_rests)
{
    Point camera = {0, 0};
    for (int frame = 0; frame < 300; frame++) {
        const Rect area = {between(0, 300), between(0, 199), between(0, 40), between(0, 25)};
        if (between(0, 5) == 0)
            camera.y += between(-20, 70);
        draw((Point){frame, frame});
        present(between(0, 20) == 0 ? whole : rect_intersect(area, whole), camera);
    }
}

TEST(declared_steps_show_the_same)
{
    Point camera = pages.camera;
    draw(camera);
    present(whole, camera);
    for (int frame = 0; frame < 150; frame++) {
        const Point step = {between(-40, 40), frame < 75 ? between(-3, 34) : between(-34, 3)};
        camera = point_add(camera, step);
        present_scrolled(camera, step);
    }
}

TEST(it_takes_over_memory_that_holds_anything)
{
    for (int round = 0; round < 6; round++) {
        memset(bitplanes, round + 1, sizeof bitplanes);
        Point camera = {between(-20, 20), between(0, 1) * 500};
        draw(camera);
        const Frame first = frame_of(whole, camera);
        scroll_restart(&pages, &first);
        scroll_page_write_all(pages.shadow, SCROLL_MEMORY);
        expect_shown(whole, 0);
        const Point step = {round % 3, round % 2 * -2};
        for (int frame = 0; frame < 5; frame++) {
            camera = point_add(camera, step);
            present_scrolled(camera, step);
        }
    }
}

TEST(rows_outside_the_area_cost_nothing)
{
    draw((Point){7, 7});
    present(whole, pages.camera);
    present((Rect){0}, pages.camera);
    draw((Point){8, 8});
    memset(pages.composed, 1, SPARE_PART_PIXELS); /* it would be written if it were looked at */
    present((Rect){10, 60, 100, 50}, pages.camera);
    pages.composed_is_on_show = false;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(travel_round_the_memory_both_ways),
        cmocka_unit_test(steps_of_any_size),
        cmocka_unit_test(a_wrong_hint_changes_no_pixel),
        cmocka_unit_test(only_the_area_changes),
        cmocka_unit_test(small_areas_under_a_camera_that_mostly_rests),
        cmocka_unit_test(declared_steps_show_the_same),
        cmocka_unit_test(it_takes_over_memory_that_holds_anything),
        cmocka_unit_test(rows_outside_the_area_cost_nothing),
    };
    static const Size sizes[] = {{320, 200}, {320, 240}, {256, 224}, {127, 131}};
    int failures = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        memset(&pages, 0, sizeof pages);
        memset(bitplanes, 0, sizeof bitplanes);
        memset(on_screen, 0, sizeof on_screen);
        shown_origin = 0;
        dirty.size = sizes[i];
        whole = rect_at((Point){0, 0}, sizes[i]);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures;
}
