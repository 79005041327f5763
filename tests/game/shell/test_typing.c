/* Editing text by whole characters. */
#include "game/shell/typing.h"
#include "tests/support/check.h"

static void a_character_is_added_and_erased_whole(void **state)
{
    (void)state;
    char text[TYPING_SIZE(2)] = "";
    typing_append(text, 2, "éa");
    typing_append(text, 2, "😀");
    typing_append(text, 2, "é");
    assert_string_equal(text, "é😀");
    typing_erase_last(text);
    assert_string_equal(text, "é");
    typing_erase_last(text);
    typing_erase_last(text);
    assert_string_equal(text, "");
}

static void a_copy_is_cut_between_characters_and_always_fits(void **state)
{
    (void)state;
    char text[TYPING_SIZE(3)];
    typing_copy(text, 3, "é\n€x", '\0');
    assert_string_equal(text, "é?€");
    typing_copy(text, 3, "a\tb", '\t');
    assert_string_equal(text, "a");
    typing_copy(text, 1, "\x80\x80\x80\x80\x80\x80", '\0');
    assert_string_equal(text, "\x80\x80\x80\x80");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_is_added_and_erased_whole),
        cmocka_unit_test(a_copy_is_cut_between_characters_and_always_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
