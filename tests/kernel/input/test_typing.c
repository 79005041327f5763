/* Typed text, from replays. test_keymaps.py has the real layouts. */
#include "engine/base/rate.h"
#include "kernel/input/input.h"
#include "kernel/log/log.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>
#include <tileboot/system.h>

enum { ACUTE = 0x301 };

static const Keymap made_up = {
    .characters = {[KEY_E] = {'e', [KEYMAP_RIGHT_ALT] = 0x20AC},
                   [KEY_Q] = {'q'},
                   [KEY_SPACE] = {' '},
                   [KEY_BACKSPACE] = {'\b'},
                   [KEY_EQUALS] = {ACUTE}},
    .compositions = {{ACUTE, 'e', 0xE9}, {ACUTE, ' ', 0xB4}},
};

bool log_report(const char *format, ...)
{
    fail_msg("%s", format);
    return false;
}

/* All that is typed in `frames` frames of `ticks` each. */
static const char *typed(const Keymap *keymap, const char *replay, int frames, int ticks)
{
    static const InputSource *const none[] = {NULL};
    static char text[200];
    input_init((InputSetup){none, {320, 200}, replay, .keymap = keymap});
    char *end = text;
    end += sprintf(end, "%s", input_typed_text());
    for (int frame = 1; frame <= frames; frame++) {
        input_sample(frame, ticks);
        input_typed_text(); /* asking twice changes nothing */
        end += sprintf(end, "%s", input_typed_text());
    }
    return text;
}

TEST(the_strokes_of_one_frame_keep_their_order_and_their_shift)
{
    assert_string_equal(typed(NULL,
                              "1 down left_shift\n1 tap z\n1 up left_shift\n1 tap o\n1 tap o\n"
                              "1 tap e\n1 tap backspace\n1 tap pad_7\n1 tap pad_enter",
                              3, 1),
                        "Zooe\b7\n");
}

TEST(caps_lock_changes_only_letters_and_shift_undoes_it)
{
    assert_string_equal(typed(NULL,
                              "1 tap caps_lock\n1 tap a\n2 tap 1\n3 down right_shift\n3 tap b\n"
                              "3 tap 1\n4 up right_shift\n5 tap caps_lock\n6 tap c",
                              9, 1),
                        "A1b!c");
}

TEST(shortcuts_and_other_keys_type_nothing)
{
    assert_string_equal(typed(NULL,
                              "1 tap tab\n1 tap escape\n1 tap f1\n1 tap left\n1 tap gamepad_a\n"
                              "2 down left_ctrl\n2 tap c\n2 up left_ctrl\n3 down left_alt\n3 tap x",
                              9, 1),
                        "");
}

TEST(the_last_key_repeats_after_half_a_second_however_slow_the_frames)
{
    assert_string_equal(typed(NULL, "1 down a", 35, 1), "a");
    assert_string_equal(typed(NULL, "1 down a", 1 + 44, 1), "aaaaa");
    assert_string_equal(typed(NULL, "1 down a", 1 + 44 / 4, 4), "aaaaa");
    assert_string_equal(typed(NULL, "1 down a\n30 down b\n66 up b", 200, 1), "abb");

    tick_rate = 60;
    assert_string_equal(typed(NULL, "1 down a", 30, 1), "a");
    assert_string_equal(typed(NULL, "1 down a", 1 + 30, 1), "aa");
    assert_string_equal(typed(NULL, "1 down a", 1 + 30 + 18, 1), "aaaaaaaaa"); /* 7 in 0.3 s */
    tick_rate = 70;
}

TEST(an_accent_waits_for_its_letter)
{
    static const char *const cases[][2] = {
        {"1 tap equals\n9 tap e\n9 tap e", "ée"},
        {"1 tap equals\n2 tap q", "´q"},
        {"1 tap equals\n2 tap space", "´"},
        {"1 tap equals\n2 tap equals\n3 tap e", "´e"},
        {"1 tap equals\n2 tap backspace\n3 tap e", "e"},
        {"1 down equals\n2 down right_alt\n3 tap e", "´€"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(typed(&made_up, cases[i][0], 99, 1), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_strokes_of_one_frame_keep_their_order_and_their_shift),
        cmocka_unit_test(caps_lock_changes_only_letters_and_shift_undoes_it),
        cmocka_unit_test(shortcuts_and_other_keys_type_nothing),
        cmocka_unit_test(the_last_key_repeats_after_half_a_second_however_slow_the_frames),
        cmocka_unit_test(an_accent_waits_for_its_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
