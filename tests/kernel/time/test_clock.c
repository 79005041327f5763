/* Choosing the clock's alarm, against a model in which each port access takes a microsecond. */
#include "drivers/pc/acpi.h"
#include "drivers/pc/browser.h"
#include "drivers/pc/pit.h"
#include "drivers/pc/port.h"
#include "drivers/pc/rtc.h"
#include "kernel/cpu/cpu.h"
#include "kernel/cpu/interrupts.h"
#include "kernel/time/clock.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <tileboot/system.h>

static struct {
    bool pit_is_wired, has_acpi;
    uint32_t microseconds, pit_microseconds;
    bool pit_is_once, pit_has_run_out;
    uint32_t once_began, once_counts;
    int rings;
    const InterruptHandler *handlers[IRQ_COUNT];
    char logged[40];
} pc;

static uint32_t counts_since_once_began(void)
{
    return (uint32_t)((uint64_t)(pc.microseconds - pc.once_began) * PIT_HERTZ / 1000000);
}

static bool pit_interrupts(void)
{
    if (!pc.pit_is_once)
        return pc.microseconds % pc.pit_microseconds == 0;
    if (pc.pit_has_run_out)
        return false;
    return pc.pit_has_run_out = counts_since_once_began() >= pc.once_counts;
}

void port_write8(uint16_t port, uint8_t value)
{
    (void)value;
    assert_int_not_equal(port, 0x80);
    pc.microseconds++;
    if (pc.pit_is_wired && pc.handlers[IRQ_PIT] && pit_interrupts())
        pc.handlers[IRQ_PIT]->handle();
    if (pc.handlers[IRQ_RTC] && pc.microseconds % 977 == 0)
        pc.handlers[IRQ_RTC]->handle();
}

/* One interrupt is always left over from the firmware. */
void interrupts_attach(Irq irq, InterruptHandler *handler)
{
    pc.handlers[irq] = handler;
    handler->handle();
}

void interrupts_detach(Irq irq, InterruptHandler *handler)
{
    assert_ptr_equal(pc.handlers[irq], handler);
    pc.handlers[irq] = NULL;
}

void pit_start(uint16_t period)
{
    pc.pit_microseconds = (uint32_t)(period * 1000000ULL / PIT_HERTZ);
    pc.pit_is_once = false;
}

void pit_start_once(uint16_t delay)
{
    pc.pit_is_once = true;
    pc.pit_has_run_out = false;
    pc.once_began = pc.microseconds;
    pc.once_counts = delay;
}

bool pit_is_counting(void)
{
    return true;
}

uint16_t pit_remaining(void)
{
    return pc.pit_is_once ? (uint16_t)(pc.once_counts - counts_since_once_began()) : 1;
}

void rtc_start(void)
{
}

void rtc_acknowledge(void)
{
}

bool acpi_timer_is_counting(void)
{
    return pc.has_acpi;
}

uint32_t acpi_timer_read(void)
{
    return (uint32_t)((uint64_t)pc.microseconds * ACPI_TIMER_HERTZ / 1000000) & ACPI_TIMER_MASK;
}

bool browser_is_present(void)
{
    return false;
}

Time browser_time(void)
{
    return 0;
}

const CpuFeatures *cpu_features(void)
{
    static const CpuFeatures none;
    return &none;
}

void log_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(pc.logged, sizeof pc.logged, format, arguments);
    va_end(arguments);
}

static void start(bool pit_is_wired, bool has_acpi)
{
    pc.handlers[IRQ_PIT] = pc.handlers[IRQ_RTC] = NULL;
    pc.microseconds = 0;
    pc.pit_is_wired = pit_is_wired;
    pc.has_acpi = has_acpi;
    clock_init();
}

TEST(a_working_pit_is_found_within_two_milliseconds)
{
    start(true, true);
    assert_string_equal(pc.logged, "clock: acpi, woken by pit");
    assert_in_range(pc.microseconds, 1, 2000);
    assert_int_equal(pc.pit_microseconds, 1000000 / 70);
}

TEST(a_stale_interrupt_does_not_pass_for_a_pit_and_costs_a_tenth_of_a_second)
{
    for (int has_acpi = 0; has_acpi <= 1; has_acpi++) {
        start(false, has_acpi);
        assert_string_equal(pc.logged,
                            has_acpi ? "clock: acpi, woken by rtc" : "clock: rtc, woken by rtc");
        assert_in_range(pc.microseconds, 85000, 105000);
    }
}

static void ring(void)
{
    pc.rings++;
}

static void set_alarm_for_5_ms(void)
{
    start(true, true);
    pc.rings = 0;
    assert_true(clock_set_alarm(clock_now() + 5 * CLOCK_MILLISECOND, ring));
}

static void run_for(int microseconds)
{
    while (microseconds-- > 0)
        port_delay();
}

TEST(an_interrupt_from_before_an_alarm_neither_rings_it_nor_moves_it)
{
    set_alarm_for_5_ms();
    run_for(1000);
    pc.handlers[IRQ_PIT]->handle();
    run_for(3990);
    assert_int_equal(pc.rings, 0);
    run_for(20);
    assert_int_equal(pc.rings, 1);
}

/* As when the firmware, or an emulator's host, takes the CPU away. */
TEST(an_alarm_rings_and_the_ticks_go_on_however_late_its_interrupt_is_taken)
{
    for (uint32_t milliseconds = 5; milliseconds < 120; milliseconds++) {
        set_alarm_for_5_ms();
        pc.microseconds += milliseconds * 1000;
        run_for(5100);
        assert_int_equal(pc.rings, 1);
        assert_false(pc.pit_is_once);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_working_pit_is_found_within_two_milliseconds),
        cmocka_unit_test(a_stale_interrupt_does_not_pass_for_a_pit_and_costs_a_tenth_of_a_second),
        cmocka_unit_test(an_interrupt_from_before_an_alarm_neither_rings_it_nor_moves_it),
        cmocka_unit_test(an_alarm_rings_and_the_ticks_go_on_however_late_its_interrupt_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
