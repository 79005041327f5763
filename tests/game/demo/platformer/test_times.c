/* The table of best times. */
#include "game/demo/platformer/times.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

/* These stand in for the kernel's, which need a disk. */
static uint8_t medium[SAVE_SIZE_MAX];

size_t save_read(void *data, size_t capacity)
{
    memcpy(data, medium, capacity);
    return capacity;
}

bool save_write(const void *data, size_t size)
{
    memcpy(medium, data, size);
    return true;
}

TEST(loading_brings_back_what_was_saved)
{
    times_insert(0, 900);
    assert_true(times_save());
    times_insert(0, 800);
    times_load();
    assert_int_equal(times_of(0)[0].ticks, 900);
    assert_int_equal(times_of(0)[1].ticks, 0);
}

/* Release 0.2.0 saved 40 bytes for each time: the ticks, and then the name. */
TEST(times_that_players_have_saved_still_open)
{
    enum { RECORD = 40, LAGOONS_SECOND = (5 + 1) * RECORD };
    static const char SAVED[] = "\x99\x05\0\0Zo\xC3\xA9";
    memcpy(medium + LAGOONS_SECOND, SAVED, sizeof SAVED);
    times_load();
    assert_int_equal(times_of(1)[1].ticks, 0x599);
    assert_string_equal(times_of(1)[1].name, "Zoé");

    memset(medium, 0, sizeof medium);
    times_load();
}

TEST(the_five_fastest_are_kept_and_a_tie_goes_to_the_earlier)
{
    const int ticks[] = {500, 300, 700, 300, 600, 400};
    for (int i = 0; i < 6; i++)
        (void)snprintf(times_insert(1, ticks[i])->name, NAME_SIZE, "%d", i);
    assert_null(times_insert(1, 600));

    const int order[TIMES_KEPT] = {1, 3, 5, 0, 4};
    for (int place = 0; place < TIMES_KEPT; place++) {
        assert_int_equal(times_of(1)[place].name[0], '0' + order[place]);
        assert_int_equal(times_of(1)[place].ticks, ticks[order[place]]);
    }
    assert_int_equal(times_of(2)->ticks, 0);
}

TEST(a_time_is_cut_to_hundredths)
{
    assert_string_equal(time_text(65 * 70 + 35), "1:05.50");
    assert_string_equal(time_text(69), "0:00.98");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_brings_back_what_was_saved),
        cmocka_unit_test(times_that_players_have_saved_still_open),
        cmocka_unit_test(the_five_fastest_are_kept_and_a_tie_goes_to_the_earlier),
        cmocka_unit_test(a_time_is_cut_to_hundredths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
