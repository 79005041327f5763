#include "formats/options.h"
#include "tests/support/check.h"

#include <string.h>

static Options parsed(const char *text)
{
    Options options = options_default;
    Complaint complaint;
    assert_true(options_parse(&options, text, &complaint));
    return options;
}

TEST(no_words_leave_the_defaults)
{
    const Options options = parsed(" \t\r\n");
    assert_true(options.hud && options.pace);
    assert_false(options.has_at || options.record || options.profile || options.hold);
    assert_string_equal(options.scene, "");
    assert_int_equal(options.video, VIDEO_AUTO);
    assert_int_equal(options.usb, USB_AUTO);
    assert_true(options.size.width == 320 && options.size.height == 200);
}

TEST(every_option_is_read_and_the_last_counts)
{
    const Options options = parsed("hold=1 scene=invaders scene=world  at=-5,2147483647\thud=off "
                                   "video=scroll size=800x600 hold=70 record=on pace=off "
                                   "profile=on memory=4096 usb=on usb=off");
    assert_string_equal(options.scene, "world");
    assert_true(options.has_at && options.at.x == -5 && options.at.y == INT32_MAX);
    assert_true(!options.hud && !options.pace && options.record && options.profile);
    assert_int_equal(options.video, VIDEO_SCROLL);
    assert_int_equal(options.usb, USB_OFF);
    assert_true(options.size.width == 800 && options.size.height == 600);
    assert_int_equal(options.hold, 70);
    assert_int_equal(options.memory_kb, 4096);
}

TEST(game_options_pass_unchecked)
{
    const Options options = parsed("game.a=1 game.ab=x=$y;# game.empty= game.a=2");
    assert_string_equal(options_game_value(&options, "a"), "2");
    assert_string_equal(options_game_value(&options, "ab"), "x=$y;#");
    assert_string_equal(options_game_value(&options, "empty"), "");
    assert_null(options_game_value(&options, "1"));
}

TEST(a_bad_word_is_named_with_what_was_expected)
{
    static const char *const cases[][2] = {
        {"hud", "KEY=VALUE"},
        {"colour=red", "a known key"},
        {"hu=on", "a known key"},
        {"game.=1", "a known key"},
        {"hud=no", "on or off"},
        {"video=vesa", "auto, 13h or scroll"},
        {"sound=on", "auto, speaker or off"},
        {"usb=yes", "auto, on or off"},
        {"at=1", "X,Y"},
        {"at=1,2,3", "X,Y"},
        {"at=1.5,2", "X,Y"},
        {"at=-,2", "X,Y"},
        {"at=0,2147483648", "X,Y"},
        {"hold=99999999999999999999999", "from 1"},
        {"hold=0", "from 1"},
        {"size=63x200", "64x64"},
        {"size=640x4097", "4096"},
        {"scene=", "a name"},
        {"size=800", "800x600"},
        {"scene=a_name_that_has_32_characters_in", "a name"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Options options = options_default;
        Complaint complaint;
        assert_false(options_parse(&options, cases[i][0], &complaint));
        assert_non_null(strstr(complaint.text, cases[i][0]));
        assert_non_null(strstr(complaint.text, cases[i][1]));
    }
}

TEST(game_options_fill_their_room_and_no_more)
{
    char text[OPTIONS_GAME_MAX + 16] = "game.a=";
    memset(text + strlen(text), 'x', OPTIONS_GAME_MAX - 3);
    Options options = parsed(text);
    assert_int_equal(strlen(options_game_value(&options, "a")), OPTIONS_GAME_MAX - 3);
    Complaint complaint;
    assert_false(options_parse(&options, "game.b=", &complaint));
    assert_non_null(strstr(complaint.text, "1024 bytes"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_words_leave_the_defaults),
        cmocka_unit_test(every_option_is_read_and_the_last_counts),
        cmocka_unit_test(game_options_pass_unchecked),
        cmocka_unit_test(a_bad_word_is_named_with_what_was_expected),
        cmocka_unit_test(game_options_fill_their_room_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
