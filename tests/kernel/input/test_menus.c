/* What menus ask of the keys, from replays: repeat, which key was pressed, and names. */
#include "engine/base/rate.h"
#include "formats/recording.h"
#include "kernel/input/input.h"
#include "kernel/log/log.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

bool log_report(const char *format, ...)
{
    fail_msg("%s", format);
    return false;
}

static void start(const Keymap *keymap, const char *replay)
{
    static const InputSource *const none[] = {NULL};
    input_init((InputSetup){none, {320, 200}, replay, .keymap = keymap});
}

/* The frames up to `last` in which the key repeats, for a game that asks from frame `first`. */
static const char *repeats(const char *replay, Key key, int first, int last, int ticks)
{
    static char frames[200];
    char *end = frames;
    *end = '\0';
    start(NULL, replay);
    for (int frame = 1; frame <= last; frame++) {
        input_sample(frame, ticks);
        if (frame >= first && key_repeated(key) && key_repeated(key))
            end += sprintf(end, "%d ", frame);
    }
    return frames;
}

TEST(a_held_key_repeats_after_two_fifths_of_a_second_and_then_ten_times_a_second)
{
    assert_string_equal(repeats("2 down down\n50 up down", KEY_DOWN, 1, 99, 1), "2 30 37 44 ");
    assert_string_equal(repeats("2 down down", KEY_DOWN, 1, 16, 4), "2 9 11 13 15 16 ");
    tick_rate = 60;
    assert_string_equal(repeats("2 down gamepad3_a", gamepad_key(3, KEY_GAMEPAD_A), 1, 40, 1),
                        "2 26 32 38 ");
    tick_rate = 70;
}

TEST(each_key_repeats_by_itself_and_from_its_latest_press)
{
    assert_string_equal(repeats("2 down a\n9 down b", KEY_A, 1, 40, 1), "2 30 37 ");
    assert_string_equal(repeats("2 tap a\n3 tap a", KEY_A, 1, 99, 1), "2 3 ");
    assert_string_equal(repeats("2 down a\n20 up a\n20 down a", KEY_A, 1, 50, 1), "2 20 48 ");
    assert_string_equal(repeats("2 down a", KEY_COUNT, 1, 40, 1), "");
}

TEST(a_key_that_was_held_before_the_menu_does_not_repeat)
{
    assert_string_equal(repeats("2 down a", KEY_A, 1, 2, 1), "2 ");
    assert_string_equal(repeats("2 down a", KEY_A, 9, 99, 1), "");
}

TEST(the_pressed_key_is_the_first_of_its_frame)
{
    const Key pressed[] = {KEY_Z, KEY_NONE, KEY_GAMEPAD_B, KEY_NONE, KEY_MOUSE_LEFT};
    start(NULL, "1 down z\n1 tap a\n3 up z\n3 down gamepad_b\n4 up gamepad_b\n5 tap mouse_left");
    for (int i = 0; i < 5; i++) {
        input_sample(i + 1, 1);
        assert_int_equal(input_pressed_key(), pressed[i]);
    }
}

TEST(every_key_has_a_name_of_its_own_and_nothing_else_has_one)
{
    start(NULL, "");
    for (int key = -1; key <= KEY_COUNT; key++) {
        const char *name = key_name((Key)key);
        const char *recorded = key >= 0 && key < KEY_COUNT ? recording_key_name((Key)key) : NULL;
        assert_int_equal(*name != '\0', recorded != NULL);
        assert_null(strchr(name, '_'));
        for (int other = 0; other < key && recorded; other++)
            assert_string_not_equal(name, key_name((Key)other));
        if (recorded && strncmp(recorded, "pad_", 4) == 0 && strlen(recorded) == 5)
            assert_int_equal(name[strlen("Num ")], recorded[4]);
    }
    assert_string_equal(key_name(KEY_W), "W");
    assert_string_equal(key_name(KEY_SLASH), "/");
    assert_string_equal(key_name(KEY_F10), "F10");
    assert_string_equal(key_name(KEY_MOUSE_MIDDLE), "Mouse Middle");
    assert_string_equal(key_name(gamepad_key(4, KEY_GAMEPAD_START)), "Gamepad 4 Start");
}

TEST(names_follow_the_keymap)
{
    enum { ACUTE = 0x301 };
    static const Keymap german = {.characters = {[KEY_Z] = {'y', [KEYMAP_CAPS_LOCK] = 'Y'},
                                                 [KEY_SEMICOLON] = {[KEYMAP_CAPS_LOCK] = 0xD6},
                                                 [KEY_EQUALS] = {[KEYMAP_CAPS_LOCK] = ACUTE}},
                                  .compositions = {{ACUTE, ' ', 0xB4}}};
    start(&german, "");
    assert_string_equal(key_name(KEY_Z), "Y");
    assert_string_equal(key_name(KEY_SEMICOLON), "Ö");
    assert_string_equal(key_name(KEY_EQUALS), "´");
    assert_string_equal(key_name(KEY_GRAVE), "grave");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_held_key_repeats_after_two_fifths_of_a_second_and_then_ten_times_a_second),
        cmocka_unit_test(each_key_repeats_by_itself_and_from_its_latest_press),
        cmocka_unit_test(a_key_that_was_held_before_the_menu_does_not_repeat),
        cmocka_unit_test(the_pressed_key_is_the_first_of_its_frame),
        cmocka_unit_test(every_key_has_a_name_of_its_own_and_nothing_else_has_one),
        cmocka_unit_test(names_follow_the_keymap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
