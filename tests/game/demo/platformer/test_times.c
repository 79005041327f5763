/* What the save holds: the table of best times, and the options. */
#include "game/demo/platformer/saved.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

/* These stand in for the kernel's, which need a PC. */
static uint8_t medium[SAVE_SIZE_MAX];
static size_t saved_size;

size_t save_read(void *data, size_t capacity)
{
    memcpy(data, medium, saved_size < capacity ? saved_size : capacity);
    return saved_size;
}

bool save_write(const void *data, size_t size)
{
    memcpy(medium, data, size);
    saved_size = size;
    return true;
}

const char *key_name(Key key)
{
    return key != KEY_NONE ? "key" : "";
}

static Key held;

bool key_down(Key key)
{
    return key == held;
}

bool key_pressed(Key key)
{
    return key == held;
}

static void assert_options_are_default(void)
{
    const Options expected = default_options();
    assert_memory_equal(&saved.options, &expected, sizeof expected);
}

TEST(loading_brings_back_what_was_saved)
{
    saved_read();
    times_insert(0, 900);
    saved.options.volumes[VOLUME_EFFECTS] = 0;
    keys_bind(&saved.options.keys, ACTION_JUMP, KEY_Z);
    assert_true(saved_write());
    times_insert(0, 800);
    saved.options = default_options();
    saved_read();
    assert_int_equal(times_of(0)[0].ticks, 900);
    assert_int_equal(times_of(0)[1].ticks, 0);
    assert_int_equal(saved.options.volumes[VOLUME_EFFECTS], 0);
    assert_int_equal(saved.options.keys.of[ACTION_JUMP][DEVICE_KEYBOARD], KEY_Z);

    saved.options.keys.of[ACTION_JUMP][DEVICE_GAMEPAD] = KEY_COUNT + 9;
    saved_write();
    saved_read();
    assert_options_are_default();
    assert_int_equal(times_of(0)[0].ticks, 900);
}

/* Release 0.2.0 saved 15 times and nothing else, each in 40 bytes: the ticks, and then the name. */
TEST(times_that_players_have_saved_still_open)
{
    enum { RECORD = 40, COUNT = 15 };
    static const char OLD[] = "\x99\x05\0\0Zo\xC3\xA9";
    saved_size = COUNT * RECORD;
    for (size_t i = 0; i < COUNT; i++) {
        memcpy(medium + i * RECORD, OLD, sizeof OLD);
        medium[i * RECORD] += i;
    }
    saved_read();
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(times_of(i / 5)[i % 5].ticks, 0x599 + i);
        assert_string_equal(times_of(i / 5)[i % 5].name, "Zoé");
    }
    assert_options_are_default();

    saved_size = 0;
    saved_read();
}

static bool jumps_with(const Keys *keys, Key key)
{
    held = key;
    return action_down(keys, ACTION_JUMP);
}

TEST(a_spare_key_works_until_it_or_its_action_is_bound_anew)
{
    Keys keys = default_keys();
    assert_true(jumps_with(&keys, KEY_UP) && jumps_with(&keys, KEY_GAMEPAD_B));
    keys_bind(&keys, ACTION_PAUSE, KEY_GAMEPAD_B);
    assert_true(jumps_with(&keys, KEY_GAMEPAD_UP) && !jumps_with(&keys, KEY_GAMEPAD_B));
    keys_bind(&keys, ACTION_JUMP, KEY_LEFT);
    assert_true(jumps_with(&keys, KEY_LEFT) && !jumps_with(&keys, KEY_UP));
    assert_int_equal(keys.of[ACTION_LEFT][DEVICE_KEYBOARD], KEY_SPACE);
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
        cmocka_unit_test(a_spare_key_works_until_it_or_its_action_is_bound_anew),
        cmocka_unit_test(the_five_fastest_are_kept_and_a_tie_goes_to_the_earlier),
        cmocka_unit_test(a_time_is_cut_to_hundredths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
