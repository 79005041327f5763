/* The PS/2 source and its driver, against a model of the keyboard controller. */
#include "drivers/pc/port.h"
#include "formats/recording.h"
#include "kernel/cpu/interrupts.h"
#include "kernel/input/ps2.h"
#include "kernel/time/wait.h"
#include "tests/support/check.h"
#include "tests/support/cpu.h"

#include <tileboot/system.h>

enum { DATA = 0x60, CONTROL = 0x64, FROM_MOUSE = 0x100, QUEUE_SIZE = 64, ACKNOWLEDGE = 0xFA };

typedef struct {
    bool absent, always_busy, has_keyboard, has_mouse;
    int answer_delay, resends; /* of the keyboard; times are in milliseconds */
    int stall_after_config;
    int time, silent_until, busy_until;
    bool keyboard_port_is_shut;
    uint8_t config, command;
    uint16_t queue[QUEUE_SIZE];
    unsigned queued, taken;
    const InterruptHandler *handlers[IRQ_COUNT];
} Model;

static Model model;

static void deliver(uint16_t byte)
{
    model.queue[model.queued++ % QUEUE_SIZE] = byte;
}

static bool is_busy(void)
{
    return model.always_busy || model.time < model.busy_until;
}

static void answer_as_keyboard(void)
{
    model.silent_until = model.time + model.answer_delay;
    deliver(model.resends-- > 0 ? 0xFE : ACKNOWLEDGE);
}

bool wait_until(Condition *is_met, void *context, Time timeout)
{
    for (Time waited = 0; !is_met(context); waited += CLOCK_MILLISECOND, model.time++)
        if (waited > timeout)
            return false;
    return true;
}

uint8_t port_read8(uint16_t port)
{
    if (model.absent)
        return 0xFF;
    const bool has_byte = model.taken != model.queued && model.time >= model.silent_until;
    const uint16_t next = model.queue[model.taken % QUEUE_SIZE];
    if (port == CONTROL)
        return has_byte | is_busy() << 1 | (has_byte && next & FROM_MOUSE) << 5;
    assert_true(port == DATA && has_byte);
    model.taken++;
    return (uint8_t)next;
}

void port_write8(uint16_t port, uint8_t value)
{
    assert_false(is_busy());
    if (port == CONTROL && (value == 0xAD || value == 0xAE))
        model.keyboard_port_is_shut = value == 0xAD;
    if (port == DATA && model.command == 0x60)
        model.busy_until = model.time + model.stall_after_config;
    if (port == CONTROL && value == 0x20)
        deliver(model.config);
    else if (port == DATA && model.command == 0x60)
        model.config = value;
    else if (port == DATA && model.command == 0xD4 && model.has_mouse)
        deliver(FROM_MOUSE | ACKNOWLEDGE);
    else if (port == DATA && model.command != 0xD4 && model.has_keyboard)
        answer_as_keyboard();
    model.command = port == CONTROL ? value : 0;
}

void interrupts_attach(Irq irq, InterruptHandler *handler)
{
    model.handlers[irq] = handler;
}

void log_print(const char *format, ...)
{
    (void)format;
}

static void power_on(Model pc)
{
    model = pc;
    ps2_source.open();
    assert_true(interrupts_are_enabled);
}

static DeviceInput collect(void)
{
    DeviceInput input = {0};
    ps2_source.collect(&input);
    return input;
}

TEST(both_devices_are_found_behind_stale_bytes)
{
    power_on((Model){.has_keyboard = true, .has_mouse = true, .config = 0x04, .queued = 5});
    assert_true(ps2_source.has_keyboard() && model.handlers[1] && model.handlers[12]);
    assert_int_equal(model.config, 0x47);
}

/* On an AT's controller bit 5 means an XT's keyboard, whose codes are not translated. */
TEST(bit_5_of_the_command_byte_is_cleared)
{
    power_on((Model){.has_keyboard = true, .config = 0x65});
    assert_int_equal(model.config, 0x47);
}

TEST(a_missing_or_stuck_controller_is_given_up)
{
    power_on((Model){.absent = true});
    assert_true(!ps2_source.has_keyboard() && !model.handlers[1] && !model.handlers[12]);
    power_on((Model){.always_busy = true, .has_keyboard = true});
    assert_false(ps2_source.has_keyboard());
}

TEST(a_slow_keyboard_is_waited_for_and_asked_again)
{
    power_on((Model){.has_keyboard = true, .answer_delay = 190, .resends = 2});
    assert_true(ps2_source.has_keyboard());
    power_on((Model){.has_keyboard = true, .has_mouse = true, .resends = 100});
    assert_true(!ps2_source.has_keyboard() && model.time == 0);
}

TEST(a_controller_that_stalls_is_not_left_with_its_keyboard_port_shut)
{
    power_on((Model){.has_keyboard = true, .has_mouse = true, .stall_after_config = 490});
    assert_true(ps2_source.has_keyboard() && model.handlers[12]);
    power_on((Model){.has_keyboard = true, .stall_after_config = 1800});
    assert_true(ps2_source.has_keyboard() && !model.keyboard_port_is_shut);
}

TEST(a_keyboard_that_did_not_answer_counts_once_it_types)
{
    power_on((Model){0});
    assert_true(!ps2_source.has_keyboard() && !model.handlers[12]);
    deliver(KEY_A);
    deliver(KEY_A | 0x80);
    model.handlers[1]->handle();
    assert_true(ps2_source.has_keyboard());
    const DeviceInput input = collect();
    assert_true(keys_contain(&input.keys.struck, KEY_A) && !keys_contain(&input.keys.held, KEY_A));
}

TEST(the_two_streams_may_mingle_and_need_no_interrupt)
{
    power_on((Model){.has_keyboard = true, .has_mouse = true});
    const uint16_t bytes[] = {FROM_MOUSE | 0x19, 0xE0, FROM_MOUSE | 0xFB, 0x4D, FROM_MOUSE | 7};
    for (size_t i = 0; i < sizeof bytes / sizeof *bytes; i++)
        deliver(bytes[i]);
    DeviceInput input = collect();
    assert_true(input.movement.x == -5 && input.movement.y == -7);
    assert_true(keys_contain(&input.keys.held, KEY_RIGHT));

    deliver(0xFF); /* the keyboard's buffer has overrun */
    input = collect();
    assert_true(input.movement.x == 0 && keys_contain(&input.keys.held, KEY_MOUSE_LEFT));
    assert_false(keys_contain(&input.keys.held, KEY_RIGHT));
}

TEST(a_byte_lost_in_a_storm_leaves_no_alt_held)
{
    /* Right Alt comes up without its prefix; another key's prefix is left before Left Alt. */
    static const uint8_t bytes[] = {0xE0, 0x38, 0xB8};
    power_on((Model){.has_keyboard = true});
    for (int i = 0; i < 16; i++)
        deliver(KEY_A | 0x80);
    collect();
    for (size_t i = 0; i < sizeof bytes; i++)
        deliver(bytes[i]);
    DeviceInput input = collect();
    assert_false(keys_contain(&input.keys.held, KEY_RIGHT_ALT));

    /* With both held, each comes up by itself. */
    deliver(0x38);
    for (size_t i = 0; i < sizeof bytes; i++)
        deliver(bytes[i]);
    input = collect();
    assert_true(keys_contain(&input.keys.held, KEY_RIGHT_ALT));
    assert_false(keys_contain(&input.keys.held, KEY_LEFT_ALT));
    deliver(0xB8);
    collect();
}

TEST(exactly_the_keys_that_a_recording_can_name_arrive)
{
    power_on((Model){.has_keyboard = true});
    for (Key key = 1; key < KEY_MOUSE_LEFT; key++) {
        if (key & 0x80)
            deliver(0xE0);
        deliver(key & 0x7F);
        const DeviceInput input = collect();
        assert_int_equal(keys_contain(&input.keys.struck, key), recording_key_name(key) != NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_devices_are_found_behind_stale_bytes),
        cmocka_unit_test(bit_5_of_the_command_byte_is_cleared),
        cmocka_unit_test(a_missing_or_stuck_controller_is_given_up),
        cmocka_unit_test(a_slow_keyboard_is_waited_for_and_asked_again),
        cmocka_unit_test(a_controller_that_stalls_is_not_left_with_its_keyboard_port_shut),
        cmocka_unit_test(a_keyboard_that_did_not_answer_counts_once_it_types),
        cmocka_unit_test(the_two_streams_may_mingle_and_need_no_interrupt),
        cmocka_unit_test(a_byte_lost_in_a_storm_leaves_no_alt_held),
        cmocka_unit_test(exactly_the_keys_that_a_recording_can_name_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
