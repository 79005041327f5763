/* Gamepads and keyboards that are sold widely, and their oddities, through the whole USB stack. */
#include "tests/drivers/usb/model/controller.h"
#include "tests/drivers/usb/model/host.h"
#include "tests/support/check.h"

#include <string.h>

enum { USAGE_A = 4, PAD_DESCRIPTOR_SIZE = 23 };

static const uint8_t keyboard[] = {INTERFACE(0, 3, 1, 1), HID(63), ENDPOINT(0x81, 3, 8)};
static const uint8_t hid_pad[] = {INTERFACE(0, 3, 0, 0), HID(PAD_DESCRIPTOR_SIZE),
                                  ENDPOINT(0x81, 3, 8)};
static const uint8_t xbox_360[] = {INTERFACE(0, 0xFF, 0x5D, 1), ENDPOINT(0x81, 3, 32),
                                   ENDPOINT(0x01, 3, 32)};

static void start_alone(Device *device)
{
    model_init(32, 0);
    plug(&model.ports[0], device);
    start();
}

/* Its report is one bit for each button. */
static Device *start_hid_pad(uint16_t vendor, uint16_t product, uint8_t buttons)
{
    static Device pad;
    static uint8_t descriptor[PAD_DESCRIPTOR_SIZE];
    memcpy(descriptor, BYTES(0x05, 1, 0x09, 5, 0xA1, 1, 0x05, 9, 0x19, 1, 0x29, buttons, 0x15, 0,
                             0x25, 1, 0x75, 1, 0x95, buttons, 0x81, 2, 0xC0));
    pad = (Device){.speed = FULL,
                   .vendor = vendor,
                   .product = product,
                   WITH(hid_pad),
                   .report_descriptor = descriptor,
                   .report_descriptor_size = sizeof descriptor};
    start_alone(&pad);
    return &pad;
}

static unsigned press(Device *pad, int button)
{
    const uint32_t bits = 1U << (button - 1);
    report(pad, (const uint8_t *)&bits, sizeof bits);
    settle();
    return gamepad.buttons;
}

/* The numbers are those of SDL_GameControllerDB, but from 1. That counts only the buttons which a
 * pad has, so the Stadia's are from its descriptor. */
TEST(the_commonest_pads_have_a_at_the_bottom)
{
    static const struct {
        const char *name;
        uint16_t vendor, product;
        uint8_t buttons;
        uint8_t numbers[5]; /* bottom, right, left, top, Start */
    } pads[] = {
        {"DualShock 4", 0x054C, 0x09CC, 14, {2, 3, 1, 4, 10}},
        {"DualSense", 0x054C, 0x0CE6, 15, {2, 3, 1, 4, 10}},
        {"PlayStation Classic", 0x054C, 0x0CDA, 10, {3, 2, 4, 1, 10}},
        {"Logitech F310", 0x046D, 0xC216, 12, {2, 3, 1, 4, 10}},
        {"Horipad for Switch", 0x0F0D, 0x00C1, 16, {2, 3, 1, 4, 10}},
        {"PowerA for Switch", 0x20D6, 0xA711, 14, {2, 3, 1, 4, 10}},
        {"Afterglow for PS3", 0x1A34, 0x0836, 13, {2, 3, 1, 4, 10}},
        {"8BitDo SN30 Pro", 0x2DC8, 0x6001, 15, {2, 1, 5, 4, 12}},
        {"8BitDo Pro 2", 0x2DC8, 0x6006, 16, {2, 1, 5, 4, 12}},
        {"8BitDo Micro", 0x2DC8, 0x9020, 16, {2, 1, 5, 4, 12}},
        {"8BitDo Ultimate", 0x2DC8, 0x3011, 16, {1, 2, 4, 5, 12}},
        {"Stadia", 0x18D1, 0x9400, 20, {1, 2, 4, 5, 12}},
        {"Ipega PG-9023", 0x1949, 0x0402, 16, {1, 2, 4, 5, 12}},
        {"DragonRise", 0x0079, 0x0006, 12, {3, 2, 4, 1, 10}},
        {"Twin USB", 0x0810, 0x0001, 12, {3, 2, 4, 1, 10}},
        {"GreenAsia", 0x0E8F, 0x0003, 12, {3, 2, 4, 1, 10}},
        {"SNES copy", 0x081F, 0xE401, 10, {3, 2, 4, 1, 10}},
        {"Retrolink SNES", 0x12BD, 0xD015, 11, {3, 2, 4, 1, 10}},
        {"iBuffalo SNES", 0x0583, 0x2060, 8, {2, 1, 4, 3, 8}},
    };
    static const unsigned expected[] = {GAMEPAD_BIT(A), GAMEPAD_BIT(B), GAMEPAD_BIT(X),
                                        GAMEPAD_BIT(Y), GAMEPAD_BIT(START)};
    int mistakes = 0;
    for (size_t i = 0; i < sizeof pads / sizeof *pads; i++) {
        Device *pad = start_hid_pad(pads[i].vendor, pads[i].product, pads[i].buttons);
        for (size_t j = 0; j < sizeof expected / sizeof *expected; j++) {
            if (press(pad, pads[i].numbers[j]) != expected[j]) {
                print_error("%s: button %d\n", pads[i].name, pads[i].numbers[j]);
                mistakes++;
            }
        }
    }
    assert_int_equal(mistakes, 0);
}

TEST(a_pad_that_needs_a_driver_of_its_own_is_logged_and_takes_no_number)
{
    start_hid_pad(0x057E, 0x2009, 18);
    assert_logged("usb 1-1: no driver for 057e:2009");
    assert_int_equal(gamepads, 0);
    start_hid_pad(0x054C, 0x0268, 19);
    assert_logged("usb 1-1: no driver for 054c:0268");
    assert_int_equal(gamepads, 0);
}

TEST(an_xbox_360_pad_may_need_the_vendors_request_or_refuse_it)
{
    for (int needs = 0; needs < 2; needs++) {
        Device pad = {.speed = FULL,
                      WITH(xbox_360),
                      .fault = needs ? NEEDS_VENDOR_REQUEST : STALLS_CLASS_REQUESTS};
        start_alone(&pad);
        report(&pad, BYTES(0, 20, 0, 0x10, [19] = 0));
        settle();
        assert_int_equal(gamepad.buttons, GAMEPAD_BIT(A));
    }
}

TEST(a_keyboard_that_fails_at_first_is_given_a_second_reset_and_more_time)
{
    static const Fault faults[] = {NEEDS_GREETING, NEEDS_PAUSES, NEEDS_TIME_TO_START};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        Device keys = {.speed = FULL, .fault = faults[i], WITH(keyboard)};
        start_alone(&keys);
        assert_logged("trying again");
        assert_logged("keyboard 1234:5678");
        report(&keys, BYTES(0, 0, USAGE_A, 0, 0, 0, 0, 0));
        settle();
        assert_int_equal(held[KEY_A], 1);

        /* The next one in that socket is not slowed. */
        Device next = {.speed = FULL, WITH(keyboard)};
        unplug(keys.port);
        plug(&model.ports[0], &next);
        const uint64_t plugged_at = microseconds;
        settle();
        assert_true(next.is_in_boot_protocol && next.asked_at - plugged_at < 300 * MILLISECOND);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commonest_pads_have_a_at_the_bottom),
        cmocka_unit_test(a_pad_that_needs_a_driver_of_its_own_is_logged_and_takes_no_number),
        cmocka_unit_test(an_xbox_360_pad_may_need_the_vendors_request_or_refuse_it),
        cmocka_unit_test(a_keyboard_that_fails_at_first_is_given_a_second_reset_and_more_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
