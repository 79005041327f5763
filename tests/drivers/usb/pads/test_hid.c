/* Report descriptors of many shapes, written out by the rules of HID 1.11. */
#include "drivers/usb/pads/hid.h"
#include "tests/support/check.h"

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

#define DESKTOP            0x05, 0x01
#define APPLICATION(usage) 0x09, usage, 0xA1, 0x01
#define GAMEPAD            DESKTOP, APPLICATION(0x05)
#define END                0xC0
#define USAGE(number)      0x09, number
#define X_AND_Y            DESKTOP, USAGE(0x30), USAGE(0x31)
#define RANGE(low, high)   0x15, low, 0x25, high
#define SHAPE(size, count) 0x75, size, 0x95, count
#define INPUT(size, count) SHAPE(size, count), 0x81, 0x02
#define PADDING(size)      SHAPE(size, 1), 0x81, 0x01
#define REPORT_ID(id)      0x85, id
#define BUTTONS(count)     0x05, 0x09, 0x19, 1, 0x29, count, RANGE(0, 1), INPUT(1, count)
#define HAT(low, high)     DESKTOP, USAGE(0x39), RANGE(low, high), SHAPE(4, 1), 0x81, 0x42

enum { UP = GAMEPAD_BIT(UP), DOWN = GAMEPAD_BIT(DOWN) };
enum { LEFT = GAMEPAD_BIT(LEFT), RIGHT = GAMEPAD_BIT(RIGHT), A = GAMEPAD_BIT(A) };

static HidDevice devices[2];

static int parse(const uint8_t *descriptor, size_t size)
{
    return hid_parse(descriptor, size, (UsbIdentity){0}, devices, 2);
}

static void assert_report(const uint8_t *report, size_t size, unsigned buttons, int x, int y)
{
    assert_true(hid_decode(devices, report, size));
    assert_int_equal(devices->gamepad.buttons, buttons);
    assert_int_equal(devices->gamepad.stick.x, x);
    assert_int_equal(devices->gamepad.stick.y, y);
}

TEST(unsigned_axes_whose_maximum_is_written_as_minus_1)
{
    assert_int_equal(parse(BYTES(GAMEPAD, X_AND_Y, RANGE(0, 0xFF), INPUT(8, 2), BUTTONS(8), END)),
                     1);
    assert_report(BYTES(0, 255, 0x81), A | GAMEPAD_BIT(START), -127, 127);
    assert_report(BYTES(127, 128, 0x40), GAMEPAD_BIT(SELECT), 0, 0);
}

TEST(signed_axes_across_bytes_between_push_and_pop)
{
    parse(BYTES(GAMEPAD, BUTTONS(3), 0xA4, X_AND_Y, 0x16, 0x00, 0xFE, 0x26, 0xFF, 0x01,
                INPUT(10, 2), 0xB4, 0x19, 4, 0x29, 6, 0x81, 0x02, END));
    assert_report(BYTES(0x01, 0xF0, 0x3F, 0x02), A | GAMEPAD_BIT(RIGHT_SHOULDER), -127, 127);
    assert_report(BYTES(0xF8, 0x1F, 0xA0, 0x00), GAMEPAD_BIT(Y), 0, 64);
}

TEST(axes_of_32_bits)
{
    parse(BYTES(GAMEPAD, X_AND_Y, 0x17, 0, 0, 0, 0x80, 0x27, 0xFF, 0xFF, 0xFF, 0x7F, INPUT(32, 2),
                END));
    assert_report(BYTES(0, 0, 0, 0x80, 0xFF, 0xFF, 0xFF, 0x7F), 0, -127, 127);
}

TEST(hats_of_every_kind)
{
    const unsigned clockwise[] = {UP,   UP | RIGHT,  RIGHT, DOWN | RIGHT,
                                  DOWN, DOWN | LEFT, LEFT,  UP | LEFT};
    for (uint8_t value = 0; value < 16; value++) {
        parse(BYTES(GAMEPAD, HAT(0, 7), END));
        assert_report(&value, 1, value < 8 ? clockwise[value] : 0, 0, 0);
        parse(BYTES(GAMEPAD, HAT(0, 8), END));
        assert_report(&value, 1, value < 8 ? clockwise[value] : 0, 0, 0);
        parse(BYTES(GAMEPAD, HAT(1, 8), END));
        assert_report(&value, 1, value >= 1 && value <= 8 ? clockwise[value - 1] : 0, 0, 0);
        parse(BYTES(GAMEPAD, HAT(0, 3), END));
        assert_report(&value, 1, value < 4 ? clockwise[2 * value] : 0, 0, 0);
    }
}

TEST(reports_have_offsets_of_their_own_and_outputs_take_no_room)
{
    parse(BYTES(GAMEPAD, REPORT_ID(1), PADDING(4), REPORT_ID(7), BUTTONS(8), REPORT_ID(1), 0x91,
                0x02, 0xB1, 0x02, 0xFE, 2, 0x10, 0xC0, 0xC0, HAT(0, 7), END));
    assert_report(BYTES(7, 0x01), A, 0, 0);
    assert_report(BYTES(1, 0x20), A | RIGHT, 0, 0);
    assert_false(hid_decode(devices, BYTES(2, 0xFF)));
    assert_false(hid_decode(devices, BYTES(7)));
}

TEST(an_adapter_is_two_gamepads_and_other_collections_are_skipped)
{
    assert_int_equal(parse(BYTES(DESKTOP, APPLICATION(0x06), REPORT_ID(9), BUTTONS(8), END, GAMEPAD,
                                 REPORT_ID(1), BUTTONS(8), END, GAMEPAD, REPORT_ID(2), BUTTONS(8),
                                 END, GAMEPAD, REPORT_ID(3), BUTTONS(8), END)),
                     2);
    assert_false(hid_decode(&devices[0], BYTES(2, 1)));
    assert_true(hid_decode(&devices[1], BYTES(2, 1)) && devices[1].gamepad.buttons == A);
}

TEST(the_last_x_of_one_input_counts_and_a_second_stick_does_not)
{
    parse(
        BYTES(GAMEPAD, USAGE(0x30), X_AND_Y, RANGE(0, 2), INPUT(8, 4), X_AND_Y, INPUT(8, 2), END));
    assert_report(BYTES(0, 2, 1, 0, 0, 0), 0, 127, 0);
}

TEST(usages_with_their_own_page_a_late_page_and_a_list_of_buttons)
{
    parse(BYTES(GAMEPAD, 0x05, 0x0C, 0x0B, 0x3D, 0, 0x01, 0, 0x19, 0x90, 0x29, 0x93, DESKTOP,
                RANGE(0, 1), INPUT(1, 8), 0x05, 0x09, 0x19, 0, 0x29, 12, RANGE(0, 12), SHAPE(8, 2),
                0x81, 0x00, END));
    assert_report(BYTES(0x09, 0, 0), GAMEPAD_BIT(START) | RIGHT, 0, 0);
    assert_report(BYTES(0x12, 9, 2), UP | LEFT | A | GAMEPAD_BIT(SELECT), 0, 0);
    assert_report(BYTES(0x00, 3, 99), GAMEPAD_BIT(B), 0, 0);
}

TEST(a_mouse_moves_and_a_touch_screen_follows_its_first_finger)
{
#define FINGER                                                                                     \
    0x05, 0x0D, USAGE(0x42), RANGE(0, 1), INPUT(8, 1), X_AND_Y, RANGE(0, 100), INPUT(8, 2)
    parse(BYTES(DESKTOP, APPLICATION(0x02), REPORT_ID(1), BUTTONS(8), X_AND_Y, RANGE(0x81, 0x7F),
                SHAPE(8, 2), 0x81, 0x06, END, 0x05, 0x0D, APPLICATION(0x04), REPORT_ID(2), FINGER,
                FINGER, END));
    const PointerReport *mouse = &devices[0].pointer, *touch = &devices[1].pointer;
    assert_true(hid_decode(&devices[0], BYTES(1, 0x0A, 0xFB, 7)) && devices[0].kind == HID_POINTER);
    assert_true(mouse->buttons == 2 && mouse->movement.x == -5 && mouse->movement.y == 7);
    assert_false(mouse->has_position);
    assert_true(hid_decode(&devices[1], BYTES(2, 1, 100, 25, 0, 9, 9)) && touch->has_position);
    assert_true(touch->buttons == 1 && touch->position.x == 0x7FFF && touch->position.y == 0x2000);
}

TEST(malformed_descriptors_are_refused)
{
    assert_int_equal(parse(BYTES(GAMEPAD, END)), 0);
    assert_int_equal(parse(BYTES(GAMEPAD, BUTTONS(8))), -1);
    assert_int_equal(parse(BYTES(GAMEPAD, BUTTONS(8), END, END)), -1);
    assert_int_equal(parse(BYTES(GAMEPAD, BUTTONS(8), END, 0x26, 0xFF)), -1);
    assert_int_equal(parse(BYTES(GAMEPAD, BUTTONS(8), END, 0xFE, 9, 0)), -1);
    assert_int_equal(parse(BYTES(GAMEPAD, 0xB4, BUTTONS(8), END)), -1);
    assert_int_equal(parse(BYTES(GAMEPAD, REPORT_ID(0), BUTTONS(8), END)), -1);
    assert_int_equal(parse(BYTES(GAMEPAD, 0x75, 8, 0x97, 0, 0, 0, 0x20, 0x81, 0x02, END)), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsigned_axes_whose_maximum_is_written_as_minus_1),
        cmocka_unit_test(signed_axes_across_bytes_between_push_and_pop),
        cmocka_unit_test(axes_of_32_bits),
        cmocka_unit_test(hats_of_every_kind),
        cmocka_unit_test(reports_have_offsets_of_their_own_and_outputs_take_no_room),
        cmocka_unit_test(an_adapter_is_two_gamepads_and_other_collections_are_skipped),
        cmocka_unit_test(the_last_x_of_one_input_counts_and_a_second_stick_does_not),
        cmocka_unit_test(usages_with_their_own_page_a_late_page_and_a_list_of_buttons),
        cmocka_unit_test(a_mouse_moves_and_a_touch_screen_follows_its_first_finger),
        cmocka_unit_test(malformed_descriptors_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
