/* The choice of display, against games whose cost on each is known. Times are in tenths of a
 * millisecond, and are much as a 486DX2 with VLB video has them. */
#include "kernel/video/choice.h"
#include "tests/support/check.h"

enum { PERIOD = 143, COPY = 34, TENTH = CLOCK_MILLISECOND / 10, FRAMES = 2000 };

static Choice choice;
static int changes;

static int waited(int work)
{
    int retrace = PERIOD;
    while (retrace <= work)
        retrace += PERIOD;
    return retrace;
}

static int queued(int work)
{
    return work < PERIOD ? PERIOD : work;
}

/* Returns the frames a second. */
static double play(int drawing, int scrolling)
{
    int time = 0;
    changes = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const int work = drawing + (choice.is_scrolling ? scrolling : COPY);
        const bool has_changed = choice_update(&choice, work * TENTH, scrolling * TENTH);
        changes += has_changed;
        time += (choice.is_scrolling ? queued(work) : waited(work)) + has_changed * 3 * PERIOD;
    }
    return FRAMES * 1e4 / time;
}

static int power_on(void **state)
{
    (void)state;
    choice = (Choice){PERIOD * TENTH, COPY * TENTH, .is_scrolling = false};
    return 0;
}

TEST(a_game_that_is_on_time_stays_in_13h_whatever_its_pauses)
{
    for (int scene = 0; scene < 20; scene++) {
        assert_false(choice_update(&choice, (Time)scene * 1000 * TENTH, 0));
        assert_float_equal(play(100, 20), 70, 0.1);
        assert_int_equal(changes, 0);
    }
}

TEST(a_frame_that_is_a_millisecond_late_does_not_halve_the_rate)
{
    assert_float_equal(play(119, 60), 1e4 / 179, 0.5);
    assert_int_equal(changes, 1);
    assert_float_equal(play(100, 90), 1e4 / PERIOD, 0.5); /* the next scene is better off in 13h */
    assert_int_equal(changes, 1);
}

TEST(no_game_is_much_slower_than_on_the_better_display)
{
    for (int drawing = 0; drawing < 600; drawing += 7) {
        for (int scrolling = 10; scrolling < 400; scrolling += 19) {
            const int in_13h = waited(drawing + COPY);
            const int scrolled = queued(drawing + scrolling);
            const double best = 1e4 / (in_13h < scrolled ? in_13h : scrolled);
            power_on(NULL);
            if (play(drawing, scrolling) < 0.95 * best)
                fail_msg("%d + %d is slow, with %d changes", drawing, scrolling, changes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_game_that_is_on_time_stays_in_13h_whatever_its_pauses, power_on),
        cmocka_unit_test_setup(a_frame_that_is_a_millisecond_late_does_not_halve_the_rate,
                               power_on),
        cmocka_unit_test(no_game_is_much_slower_than_on_the_better_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
