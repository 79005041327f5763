/* Saves under UEFI, through the whole USB stack, on models of the sticks that QEMU lacks. */
#include "kernel/input/usb.h"
#include "kernel/storage/bios_turn.h"
#include "kernel/storage/medium.h"
#include "kernel/time/wait.h"
#include "tests/drivers/usb/model/controller.h"
#include "tests/drivers/usb/model/host.h"
#include "tests/drivers/usb/model/stick.h"
#include "tests/support/check.h"

#include <string.h>

enum { HEADER = 3, FIRST_SLOT = 10, SECOND_SLOT = 90, SECOND = 1000 * MILLISECOND };

static _Alignas(SaveSlot) StickMedium medium, other_medium;
static Stick stick, other;
static Device devices[2];
static SaveArea area;
static SaveSlot latest;

/* The kernel. */

static const UsbGuest *guest;

void usb_source_share(const UsbGuest *given)
{
    guest = given;
}

void usb_source_settle(void)
{
    settle();
}

Time clock_now(void)
{
    return (Time)(microseconds * CLOCK_HERTZ / SECOND);
}

void wait_out(Time start, Time duration)
{
    while (clock_now() - start < duration)
        settle();
}

/* There is no BIOS. */

const BiosTurn bios_turn;

bool bios_call_init(const Services *services, const BiosTurn *turn)
{
    (void)services;
    (void)turn;
    return false;
}

BiosRegisters bios_call(uint8_t vector, BiosRegisters registers)
{
    fail_msg("INT %02Xh", vector);
    return registers;
}

/* The tests. */

static int format(void **state)
{
    (void)state;
    SaveHeader header = {.address = HEADER, .slots = {FIRST_SLOT, SECOND_SLOT}};
    save_header_seal(&header);
    memset(medium, 0, sizeof medium);
    memset(other_medium, 0, sizeof other_medium);
    memcpy(medium[HEADER], &header, sizeof header);
    stick = (Stick){.media = {&medium}};
    other = (Stick){.media = {&other_medium}};
    const SaveSlot *const slots[] = {(void *)medium[FIRST_SLOT], (void *)medium[SECOND_SLOT]};
    return !area_open(&area, &header, slots, &latest);
}

static void boot(void)
{
    static const uint8_t drive[] = {9, 4, 0,    0, 2,  8, 6, 0x50, 0, /* the interface */
                                    7, 5, 0x81, 2, 64, 0, 0,          /* bulk in */
                                    7, 5, 0x02, 2, 64, 0, 0};         /* bulk out */
    model_init(32, 0);
    for (int i = 0; i < 2; i++) {
        devices[i] = (Device){.speed = HIGH, .interfaces = drive, .interfaces_size = sizeof drive};
        devices[i].stick = i == 0 ? &stick : &other;
        plug(&model.ports[i], &devices[i]);
    }
    medium_init(&area, &(BootInfo){0}, 1, NULL);
    guest->before_taking();
    start();
}

static int switch_off(void **state)
{
    (void)state;
    unplug(&model.ports[0]);
    unplug(&model.ports[1]);
    settle();
    return 0;
}

/* With the kernel's three tries. */
static bool save(uint8_t number)
{
    latest.label.size = 1;
    latest.data[0] = number;
    const int first = (int)area.header.slots[area.next_slot];
    for (int tries = 0; tries < 3; tries++) {
        const char *fault = NULL;
        Disk *disk = medium_find(&fault);
        if (disk && area_write(&area, disk, &latest) == WRITE_DONE)
            return medium[first][sizeof(SaveLabel)] == number;
        if (!disk)
            break;
    }
    return false;
}

static void assert_saves_at_once(uint8_t number)
{
    const uint64_t before = microseconds;
    assert_true(save(number));
    assert_in_range(microseconds - before, 0, SECOND);
}

TEST(only_a_write_cache_is_flushed)
{
    for (int kind = 0; kind < 3; kind++) {
        format(NULL);
        stick.has_caching_page = kind > 0;
        stick.has_write_cache = kind > 1;
        stick.to_flush = stick.has_write_cache ? OBEYS : HANGS_UNTIL_PORT_RESET;
        boot();
        assert_saves_at_once(1);
        assert_saves_at_once(2);
        assert_int_equal(stick.flushes, stick.has_write_cache ? 2 : 0);
        switch_off(NULL);
    }
}

TEST(a_stick_that_cannot_flush_still_saves_and_holds_the_game_up_once)
{
    for (Reaction reaction = REFUSES; reaction <= HANGS_AND_FEIGNS_BULK_RESET; reaction++) {
        for (int command = 0; command < 2; command++) {
            format(NULL);
            stick.has_caching_page = stick.has_write_cache = true;
            *(command == 0 ? &stick.to_flush : &stick.to_mode_sense) = reaction;
            boot();
            assert_true(save(1));
            assert_saves_at_once(2);
            assert_int_equal(strstr(logged, "trying again") != NULL,
                             reaction >= HANGS_UNTIL_PORT_RESET);
            switch_off(NULL);
        }
    }
}

TEST(a_disk_that_is_asleep_is_asked_only_once)
{
    other.is_asleep = true;
    boot();
    assert_true(save(1));
    const int commands = other.commands;
    assert_saves_at_once(2);

    unplug(&model.ports[0]);
    assert_false(save(3));
    plug(&model.ports[0], &devices[0]);
    assert_true(save(4));
    assert_true(commands > 0 && other.commands == commands);
}

TEST(with_no_boot_medium_the_others_are_soon_left_alone)
{
    other.is_asleep = true;
    boot();
    unplug(&model.ports[0]);
    for (int i = 0; i < 3; i++)
        assert_false(save(1));
    const int commands = other.commands;
    assert_false(save(1));
    assert_int_equal(other.commands, commands);
}

TEST(a_boot_medium_that_is_slow_to_wake_is_asked_again)
{
    stick.is_asleep = true;
    boot();
    assert_false(save(1));
    stick.is_asleep = false;
    assert_true(save(2));
}

TEST(a_card_may_be_taken_out_of_its_reader_for_any_number_of_saves)
{
    boot();
    assert_true(save(1));
    stick.media[0] = &other_medium;
    for (int i = 0; i < 5; i++)
        assert_false(save(2));
    stick.media[0] = &medium;
    assert_true(save(3));
}

TEST(a_max_lun_of_255_is_one_unit)
{
    stick.max_lun = 0xFF;
    boot();
    assert_true(save(1));
}

TEST(units_that_stall_do_not_get_the_port_reset)
{
    stick.max_lun = 3;
    boot();
    assert_true(save(1));
    assert_null(strstr(logged, "trying again"));
}

TEST(a_stick_that_answers_on_every_unit_is_not_its_own_copy)
{
    stick = (Stick){.max_lun = 2, .media = {&medium, &medium, &medium}};
    boot();
    assert_true(save(1) && save(2));
}

TEST(a_copy_in_the_same_card_reader_is_one)
{
    memcpy(other_medium, medium, sizeof medium);
    stick = (Stick){.max_lun = 1, .media = {&medium, &other_medium}};
    boot();
    unplug(&model.ports[1]);
    assert_false(save(1));
    assert_memory_equal(medium, other_medium, sizeof medium);
}

TEST(beside_a_copy_in_another_device_nothing_is_written)
{
    memcpy(other_medium, medium, sizeof medium);
    boot();
    assert_false(save(1));
    assert_int_equal(stick.writes + other.writes, 0);
}

#define WITH_STICKS(test) cmocka_unit_test_setup_teardown(test, format, switch_off)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_STICKS(only_a_write_cache_is_flushed),
        WITH_STICKS(a_stick_that_cannot_flush_still_saves_and_holds_the_game_up_once),
        WITH_STICKS(a_disk_that_is_asleep_is_asked_only_once),
        WITH_STICKS(with_no_boot_medium_the_others_are_soon_left_alone),
        WITH_STICKS(a_boot_medium_that_is_slow_to_wake_is_asked_again),
        WITH_STICKS(a_card_may_be_taken_out_of_its_reader_for_any_number_of_saves),
        WITH_STICKS(a_max_lun_of_255_is_one_unit),
        WITH_STICKS(units_that_stall_do_not_get_the_port_reset),
        WITH_STICKS(a_stick_that_answers_on_every_unit_is_not_its_own_copy),
        WITH_STICKS(a_copy_in_the_same_card_reader_is_one),
        WITH_STICKS(beside_a_copy_in_another_device_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
