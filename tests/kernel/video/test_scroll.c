#include "kernel/video/scroll.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

/* A model of unchained video memory. */
static uint8_t bitplanes[VGA_BITPLANES][VGA_BITPLANE_SIZE];
static Scroll pages;
static uint8_t back_buffer[VGA_PIXELS], on_screen[VGA_PIXELS];
static uint32_t shown_origin;

volatile uint8_t *vga_select_bitplane(int bitplane)
{
    assert_in_range(bitplane, 0, VGA_BITPLANES - 1);
    return bitplanes[bitplane];
}

static bool page_is_on_screen(uint32_t origin)
{
    for (uint32_t i = 0; i < VGA_PIXELS; i++)
        if (bitplanes[(origin + i) % 4][(origin + i) / 4] != on_screen[i])
            return false;
    return true;
}

static void draw(Point camera)
{
    for (uint32_t y = 0; y < VGA_HEIGHT; y++)
        for (uint32_t x = 0; x < VGA_WIDTH; x++)
            back_buffer[y * VGA_WIDTH + x] =
                ((x + camera.x) * 40503U + (y + camera.y) * 2654435761U) >> 9;
}

static void present(Rect area, Point hint)
{
    const Frame frame = {back_buffer,
                         {VGA_WIDTH, VGA_HEIGHT},
                         area,
                         hint,
                         .whole_at = dirty.count - DIRTY_RECTS_KEPT - 1}; /* all is forgotten */
    const uint32_t origin = scroll_write(&pages, &frame);
    assert_in_range(origin, 0, SCROLL_MEMORY - VGA_PIXELS);
    assert_true(page_is_on_screen(shown_origin)); /* the beam was still drawing that one */
    for (int y = area.y; y < area.y + area.height; y++)
        memcpy(on_screen + y * VGA_WIDTH + area.x, back_buffer + y * VGA_WIDTH + area.x,
               area.width);
    assert_true(page_is_on_screen(origin));
    shown_origin = origin;
}

static const Rect whole = {0, 0, VGA_WIDTH, VGA_HEIGHT};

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

TEST(rows_outside_the_area_cost_nothing)
{
    draw((Point){7, 7});
    present(whole, pages.camera);
    present((Rect){0}, pages.camera);
    draw((Point){8, 8});
    memset(pages.composed, 1, SPARE_PART_PIXELS); /* it would be written if it were looked at */
    present((Rect){110, 60, 100, 80}, pages.camera);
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
        cmocka_unit_test(rows_outside_the_area_cost_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
