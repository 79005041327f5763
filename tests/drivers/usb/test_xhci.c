/* The whole USB stack against model/, which has what QEMU's controller lacks. */
#include "drivers/usb/device.h"
#include "drivers/usb/hid/input.h"
#include "drivers/usb/xhci/xhci.h"
#include "tests/drivers/usb/model/controller.h"
#include "tests/drivers/usb/model/host.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

enum { USAGE_A = 4, USAGE_B, TOO_MANY_KEYS = 1 };

static const uint8_t keyboard[] = {INTERFACE(0, 3, 1, 1), HID(63), ENDPOINT(0x81, 3, 8)};
static const uint8_t mouse[] = {INTERFACE(0, 3, 1, 2), HID(50), ENDPOINT(0x82, 3, 4)};
static const uint8_t echo[] = {INTERFACE(0, 0xFF, 0, 0), ENDPOINT(0x83, 2, 64), ENDPOINT(2, 2, 64)};

static void hold(Device *device, uint8_t usage)
{
    report(device, BYTES(0, 0, usage, 0, 0, 0, 0, 0));
    settle();
}

static void assert_types(Device *device)
{
    const int before = held[KEY_A];
    hold(device, USAGE_A);
    assert_int_equal(held[KEY_A], before + 1);
    hold(device, 0);
    assert_int_equal(held[KEY_A], before);
}

TEST(every_speed_with_each_context_size_and_number_of_scratchpads)
{
    static const uint32_t controllers[][2] = {{32, 0}, {64, 4}, {64, 35}, {32, 1023}};
    for (size_t i = 0; i < sizeof controllers / sizeof *controllers; i++) {
        Device devices[4];
        model_init(controllers[i][0], controllers[i][1]);
        for (int n = 0; n < 4; n++) {
            devices[n] = (Device){.speed = (Speed)(FULL + n), WITH(keyboard)};
            plug(&model.ports[n * 2], &devices[n]);
        }
        start();
        assert_string_equal(logged, "usb 1: controller 8086:1e31 with 8 ports\n"
                                    "usb 1-1: keyboard 1234:5678 at full speed\n"
                                    "usb 1-3: keyboard 1234:5678 at low speed\n"
                                    "usb 1-5: keyboard 1234:5678 at high speed\n"
                                    "usb 1-7: keyboard 1234:5678 at super speed\n");
        for (int n = 0; n < 4; n++) {
            assert_true(devices[n].is_in_boot_protocol);
            assert_types(&devices[n]);
        }
    }
}

TEST(a_firmware_that_never_lets_go_is_overruled)
{
    model_init(64, 4);
    model.firmware_is_stubborn = true;
    start();
    assert_logged("did not let go");
    assert_logged("with 8 ports");
}

TEST(intels_shared_ports_are_taken_and_given_back_except_on_one_sony)
{
    for (int i = 0; i < 3; i++) {
        model_init(32, 0);
        model.has_intel_ehci = i > 0;
        model.subsystem = i == 2 ? 0x90A8104D : 0x1234104D;
        start();
        assert_int_equal(model.shared_ports[0], i == 1 ? 0x0F : 0);
        assert_int_equal(model.shared_ports[1], i == 1 ? 0x03 : 0);
        model.shared_ports[0] = model.shared_ports[1] = 1;
        xhci_give_back_ports();
        assert_true(model.shared_ports[0] == (i != 1) && model.shared_ports[1] == (i != 1));
    }
}

TEST(slow_devices_behind_fast_hubs)
{
    Device hubs[] = {{.speed = HIGH, .is_hub = true},
                     {.speed = HIGH, .is_hub = true},
                     {.speed = FULL, .is_hub = true},
                     {.speed = SUPER, .is_hub = true},
                     {.speed = SUPER, .is_hub = true}};
    Device devices[] = {{.speed = FULL, WITH(keyboard)},
                        {.speed = HIGH, WITH(keyboard)},
                        {.speed = LOW, WITH(keyboard)},
                        {.speed = SUPER, WITH(keyboard)}};
    model_init(64, 4);
    plug(&model.ports[1], &hubs[0]);
    plug(&hubs[0].ports[0], &devices[0]);
    plug(&hubs[0].ports[2], &hubs[1]);
    plug(&hubs[1].ports[0], &devices[1]);
    plug(&hubs[1].ports[3], &hubs[2]);
    plug(&model.ports[5], &hubs[3]);
    plug(&hubs[3].ports[1], &hubs[4]);
    plug(&hubs[4].ports[2], &devices[3]);
    start();
    plug(&hubs[2].ports[1], &devices[2]);
    settle();
    assert_logged("usb 1-2.3.4.2: keyboard 1234:5678 at low speed");
    assert_logged("usb 1-6.2.3: keyboard 1234:5678 at super speed");
    for (int i = 0; i < 4; i++)
        hold(&devices[i], USAGE_B);
    assert_int_equal(held[KEY_B], 4);

    unplug(&hubs[0].ports[2]);
    settle();
    assert_true(held[KEY_B] == 2 && keyboards == 2 && model_slots_in_use() == 5);
    unplug(&model.ports[1]);
    unplug(&model.ports[5]);
    settle();
    assert_true(held[KEY_B] == 0 && keyboards == 0 && model_slots_in_use() == 0);
    assert_null(strstr(logged, "again"));

    /* At a microsecond each, far from the 64 of a retrace pulse. */
    assert_in_range(longest_step, 1, 16);
    const unsigned accesses = model.accesses;
    settle();
    assert_int_equal(model.accesses, accesses);
}

static Device link_hub, link_keys;
static Link link_at_start;

/* It must be spoilt once it has power, and before the driver has looked at it. */
static void spoil_link_once(void)
{
    if (link_keys.port->has_power && link_at_start != WORKING)
        spoil_link(link_keys.port, link_at_start);
    if (link_keys.port->has_power)
        link_at_start = WORKING;
}

static Port *start_with_link(Link link, bool behind_hub, Fault fault)
{
    link_hub = (Device){.speed = SUPER, .is_hub = true};
    link_keys = (Device){.speed = SUPER, .fault = fault, WITH(keyboard)};
    link_at_start = link;
    model_init(32, 0);
    plug(&model.ports[0], &link_hub);
    plug(behind_hub ? &link_hub.ports[2] : &model.ports[2], &link_keys);
    start_with(spoil_link_once);
    return link_keys.port;
}

TEST(a_usb_3_link_that_is_stuck_is_recovered)
{
    static const Link links[] = {SS_INACTIVE, COMPLIANCE, SS_DISABLED, POLLING};
    for (int i = 0; i < 8; i++) {
        Port *port = start_with_link(links[i / 2], i % 2, SOUND);
        assert_int_equal(keyboards, 1);
        assert_types(&link_keys);
        for (int again = 0; again < 15; again++) {
            spoil_link(port, SS_INACTIVE);
            settle();
        }
        assert_int_equal(keyboards, 1);
        assert_types(&link_keys);
    }
}

TEST(a_usb_3_link_that_never_works_is_given_up)
{
    for (int behind_hub = 0; behind_hub < 2; behind_hub++) {
        assert_in_range(start_with_link(SS_INACTIVE, behind_hub, NEVER_LINKS)->warm_resets, 1, 12);
        assert_int_equal(keyboards, 0);
    }
}

TEST(five_hubs_in_a_row_but_not_six)
{
    Device hubs[6], device = {.speed = LOW, WITH(keyboard)};
    model_init(32, 0);
    for (int i = 0; i < 6; i++) {
        hubs[i] = (Device){.speed = HIGH, .is_hub = true};
        plug(i ? &hubs[i - 1].ports[3] : &model.ports[7], &hubs[i]);
    }
    plug(&hubs[4].ports[0], &device);
    start();
    assert_logged("usb 1-8.4.4.4.4.4: ignored: it is the sixth hub in a row");
    assert_types(&device);
}

static Device *typist;
static uint64_t typed_at;

/* Each report must arrive within two of the keyboard's periods. */
static void keep_typing(void)
{
    if (microseconds - typed_at < 8 * MILLISECOND)
        return;
    assert_int_equal(held[KEY_B], typist->reports_queued % 2);
    report(typist, BYTES(0, 0, held[KEY_B] ? 0 : USAGE_B, 0, 0, 0, 0, 0));
    typed_at = microseconds;
}

TEST(a_bad_device_is_logged_and_the_others_go_on)
{
    static const uint8_t zero_length[] = {0, 4, 0, 0};
    static const uint8_t no_endpoint[] = {INTERFACE(0, 3, 1, 1), ENDPOINT(0x81, 3, 0)};
    static const uint8_t camera[] = {INTERFACE(0, 0x0E, 1, 0)};
    static const struct {
        Device device;
        const char *line;
    } cases[] = {
        {{.speed = FULL, .fault = IGNORES_ADDRESS, WITH(keyboard)}, "ignored: it did not answer"},
        {{.speed = FULL, .fault = IGNORES_REQUESTS, WITH(keyboard)}, "ignored: it did not answer"},
        {{.speed = LOW, .fault = NEVER_ENABLES, WITH(keyboard)}, "ignored: it did not answer"},
        {{.speed = HIGH, .fault = STALLS_REQUESTS, WITH(keyboard)}, "ignored: it stalled"},
        {{.speed = HIGH, .fault = STALLS_CLASS_REQUESTS, .is_hub = true}, "ignored: it stalled"},
        {{.speed = FULL, .fault = BABBLES_DESCRIPTORS, WITH(keyboard)},
         "ignored: it sent too much"},
        {{.speed = FULL, .fault = BABBLES_REPORTS, WITH(keyboard)},
         "keyboard ignored: it sent too much"},
        {{.speed = FULL, .fault = VANISHES_IN_TRANSFER, WITH(keyboard)},
         "trying again: a transfer broke off"},
        {{.speed = FULL, WITH(zero_length)}, "ignored: a descriptor is malformed"},
        {{.speed = FULL, WITH(no_endpoint)}, "ignored: a descriptor is malformed"},
        {{.speed = HIGH, WITH(camera)}, "no driver for 1234:5678"},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        Device hub = {.speed = HIGH, .is_hub = true}, bad = cases[i / 2].device;
        Device early = {.speed = LOW, WITH(keyboard)}, late = early;
        model_init(64, 4);
        plug(&model.ports[0], &hub);
        plug(&hub.ports[0], &early);
        start();
        typist = &early;
        meanwhile = keep_typing;
        plug(i % 2 ? &hub.ports[1] : &model.ports[1], &bad);
        plug(&hub.ports[2], &late);
        settle();
        assert_logged(cases[i / 2].line);
        assert_int_equal(keyboards, 2);
        assert_types(&late);
        unplug(bad.port);
        settle();
        assert_int_equal(model_slots_in_use(), 3);
    }
}

TEST(a_keyboard_may_stall_a_report_or_its_settings)
{
    Device once = {.speed = FULL, WITH(keyboard)},
           always = {.speed = LOW, .fault = STALLS_CLASS_REQUESTS, WITH(keyboard)};
    model_init(32, 0);
    plug(&model.ports[0], &once);
    plug(&model.ports[1], &always);
    start();
    assert_types(&always);
    for (int i = 0; i < 5; i++) {
        once.fault = STALLS_ONE_REPORT;
        assert_types(&once);
    }
    hold(&once, USAGE_A);
    once.fault = BABBLES_REPORTS;
    settle();
    assert_int_equal(held[KEY_A], 0);
}

TEST(a_dongle_is_both_and_odd_reports_leave_no_key_stuck)
{
    static const uint8_t both[] = {INTERFACE(0, 3, 1, 1), ENDPOINT(0x83, 3, 8),
                                   INTERFACE(1, 3, 1, 2), HID(50), ENDPOINT(0x81, 3, 8)};
    Device dongle = {.speed = FULL, WITH(both)}, keys = {.speed = LOW, WITH(keyboard)},
           pointer = {.speed = LOW, WITH(mouse)};
    model_init(32, 0);
    plug(&model.ports[0], &dongle);
    plug(&model.ports[1], &keys);
    plug(&model.ports[2], &pointer);
    start();
    assert_logged("1-1: keyboard 1234:5678 at full speed\nusb 1-1: pointer 1234:5678");

    report(&pointer, BYTES(2, 5, 0xFD)); /* it gave no descriptor, so this is the boot protocol */
    report(&pointer, BYTES(0, 5));
    report(&keys, BYTES(0, 0, USAGE_A, USAGE_A, 0xFF, USAGE_B, 0, 0));
    report(&keys, BYTES(0x22, 0, TOO_MANY_KEYS, 1, 1, 1, 1, 1));
    report(&keys, BYTES(0));
    settle();
    assert_true(pointer.is_in_boot_protocol && moved.x == 5 && moved.y == -3);
    assert_true(held[KEY_A] == 1 && held[KEY_B] == 1 && held[KEY_MOUSE_RIGHT] == 1);
    assert_true(held[KEY_LEFT_SHIFT] == 1 && held[KEY_RIGHT_SHIFT] == 1);
    unplug(keys.port);
    unplug(pointer.port);
    settle();
    assert_memory_equal(held, (int[KEY_COUNT]){0}, sizeof held);
}

TEST(a_report_may_take_several_packets)
{
    /* A mouse with ten bytes of padding before X and Y. */
    static const uint8_t descriptor[] = {0x05, 1,    0x09, 2,    0xA1, 1,    0x75, 8,    0x95,
                                         10,   0x81, 1,    0x09, 0x30, 0x09, 0x31, 0x15, 0x81,
                                         0x25, 0x7F, 0x95, 2,    0x81, 6,    0xC0};
    Device device = {.speed = LOW,
                     WITH(mouse),
                     .report_descriptor = descriptor,
                     .report_descriptor_size = sizeof descriptor};
    model_init(32, 0);
    plug(&model.ports[0], &device);
    start();
    report(&device, BYTES([10] = 7, 0xFE));
    settle();
    assert_true(!device.is_in_boot_protocol && moved.x == 7 && moved.y == -2);
}

TEST(bulk_pipes_carry_data_both_ways_after_a_timeout)
{
    Device device = {.speed = FULL, WITH(echo)};
    model_init(64, 0);
    plug(&model.ports[0], &device);
    start();
    assert_logged("usb 1-1: echo");
}

TEST(replugging_a_hub_100_times_loses_no_memory)
{
    Device hub = {.speed = HIGH, .is_hub = true}, keys = {.speed = LOW, WITH(keyboard)},
           pointer = {.speed = LOW, WITH(mouse)};
    Device bad = {.speed = FULL, .fault = STALLS_REQUESTS, WITH(keyboard)};
    model_init(64, 4);
    plug(&hub.ports[0], &keys);
    plug(&hub.ports[1], &pointer);
    plug(&hub.ports[2], &bad);
    start();
    size_t at_first = 0;
    for (int i = 0; i <= 100; i++) {
        plug(&model.ports[i % ROOT_PORTS], &hub);
        settle();
        hold(&keys, USAGE_A);
        assert_int_equal(held[KEY_A], 1);
        at_first = i == 0 ? bytes_allocated : at_first;
        unplug(hub.port);
    }
    assert_int_equal(bytes_allocated, at_first);
}

TEST(a_controller_that_hangs_is_given_up)
{
    Device first = {.speed = FULL, WITH(keyboard)}, second = first;
    model_init(32, 0);
    plug(&model.ports[0], &first);
    start();
    hold(&first, USAGE_A);
    model.has_hung = true;
    plug(&model.ports[1], &second);
    settle();
    assert_logged("the controller has stopped answering");
    assert_true(held[KEY_A] == 0 && keyboards == 0 && !model.is_running);
}

TEST(memory_may_run_out_at_any_point)
{
    keyboards = 0;
    for (int allowed = 0; keyboards == 0; allowed++) {
        Device hub = {.speed = HIGH, .is_hub = true}, keys = {.speed = LOW, WITH(keyboard)};
        model_init(64, 2);
        plug(&model.ports[0], &hub);
        plug(&hub.ports[0], &keys);
        allocations_left = allowed;
        start();
        allocations_left = INT32_MAX;
        assert_in_range(allowed, keyboards * 20, 40);
        if (keyboards == 0)
            assert_logged(allowed == 0 ? "out of reach" : "ignored: there is no memory for it");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_speed_with_each_context_size_and_number_of_scratchpads),
        cmocka_unit_test(a_firmware_that_never_lets_go_is_overruled),
        cmocka_unit_test(intels_shared_ports_are_taken_and_given_back_except_on_one_sony),
        cmocka_unit_test(slow_devices_behind_fast_hubs),
        cmocka_unit_test(a_usb_3_link_that_is_stuck_is_recovered),
        cmocka_unit_test(a_usb_3_link_that_never_works_is_given_up),
        cmocka_unit_test(five_hubs_in_a_row_but_not_six),
        cmocka_unit_test(a_bad_device_is_logged_and_the_others_go_on),
        cmocka_unit_test(a_keyboard_may_stall_a_report_or_its_settings),
        cmocka_unit_test(a_dongle_is_both_and_odd_reports_leave_no_key_stuck),
        cmocka_unit_test(a_report_may_take_several_packets),
        cmocka_unit_test(bulk_pipes_carry_data_both_ways_after_a_timeout),
        cmocka_unit_test(replugging_a_hub_100_times_loses_no_memory),
        cmocka_unit_test(a_controller_that_hangs_is_given_up),
        cmocka_unit_test(memory_may_run_out_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
