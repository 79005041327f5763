#include "kernel/time/clock.h"

#include "drivers/pc/acpi.h"
#include "drivers/pc/browser.h"
#include "drivers/pc/pit.h"
#include "drivers/pc/port.h"
#include "drivers/pc/rtc.h"
#include "kernel/cpu/cpu.h"
#include "kernel/cpu/interrupts.h"

#include <stddef.h>
#include <tileboot/system.h>

enum {
    RTC_PERIOD = (CLOCK_HERTZ + RTC_HERTZ / 2) / RTC_HERTZ,
    ALARM_COUNTS_MAX = UINT16_MAX / 3, /* 18 ms; the counter's other values mean that it has rung */
    PORT_ACCESS_TIME = 4,
    INTERRUPTS_BETWEEN_READS = 64, /* about a second, and the ACPI timer wraps after 4.69 */
};

/* Finding out whether a timer's interrupts arrive. */
enum {
    PROBE_PIT_PERIOD = PIT_HERTZ / 2000,
    PROBE_INTERRUPTS = 2, /* one could be left over from the firmware */
    PROBE_TIME = 100 * CLOCK_MILLISECOND,
    PROBE_POLLS = PROBE_TIME / PORT_ACCESS_TIME,
    PROBE_VIRTUAL_FACTOR = 20, /* a busy host delays interrupts */
};
_Static_assert((int)CLOCK_HERTZ == (int)ACPI_TIMER_HERTZ, "time is in the ACPI timer's units");

typedef enum { SOURCE_NONE, SOURCE_BROWSER, SOURCE_ACPI, SOURCE_PIT, SOURCE_RTC } Source;

static Source counter; /* tells the time */
static Source waker;   /* ends a sleep */
static volatile uint32_t interrupt_count;
static uint32_t acpi_timer_then;
static Time browser_began;
static Time now;

static Time tick;           /* between the PIT's interrupts */
static uint16_t pit_period; /* the same, in its counts */
static Time pit_began;      /* its present period, or the wait for an alarm */
static uint16_t alarm_counts;
static void (*alarm)(void);

/* The time is read now and then, so that no wrap is missed however long a frame takes. */
static void count_interrupt(void)
{
    if (++interrupt_count % INTERRUPTS_BETWEEN_READS == 0 && counter == SOURCE_ACPI)
        clock_now();
}

/* While an alarm is set, an interrupt may seem early. Either it is from before the alarm, or it was
 * taken so late that the counter has come round again. No other would follow the second kind, so
 * the rest of the count is started afresh. */
static void on_pit(void)
{
    count_interrupt();
    if (!alarm) {
        pit_began += tick;
        return;
    }
    const uint16_t remaining = pit_remaining();
    if (remaining == 0 || remaining > alarm_counts) {
        void (*ring)(void) = alarm;
        pit_began = clock_now();
        pit_start(pit_period);
        alarm = NULL;
        ring();
    } else {
        pit_start_once(remaining);
    }
}

static void on_rtc(void)
{
    rtc_acknowledge();
    count_interrupt();
}

/* A timer that counts may still be wired to nothing. An emulator's ports can be far quicker than a
 * PC's, so the ACPI timer too must say that the time is up, if there is one. */
static bool interrupts_arrive(Irq irq, InterruptHandler *handler)
{
    const uint32_t factor = cpu_features()->virtual_machine ? PROBE_VIRTUAL_FACTOR : 1;
    const Time start = clock_now();
    interrupt_count = 0;
    interrupts_attach(irq, handler);
    for (uint32_t polls = 0; interrupt_count < PROBE_INTERRUPTS; polls++) {
        if (polls >= PROBE_POLLS * factor &&
            (counter != SOURCE_ACPI || clock_now() - start >= PROBE_TIME * factor)) {
            interrupts_detach(irq, handler);
            return false;
        }
        port_delay();
    }
    return true;
}

static Source start_waker(void)
{
    static InterruptHandler pit_handler = {.handle = on_pit}, rtc_handler = {.handle = on_rtc};
    pit_start(PROBE_PIT_PERIOD);
    if (pit_is_counting() && interrupts_arrive(IRQ_PIT, &pit_handler))
        return SOURCE_PIT;
    rtc_start();
    return interrupts_arrive(IRQ_RTC, &rtc_handler) ? SOURCE_RTC : SOURCE_NONE;
}

void clock_init(void)
{
    static const char *const names[] = {[SOURCE_NONE] = "none",
                                        [SOURCE_ACPI] = "acpi",
                                        [SOURCE_PIT] = "pit",
                                        [SOURCE_RTC] = "rtc",
                                        [SOURCE_BROWSER] = "browser"};
    tick = clock_tick();
    pit_period = (uint16_t)(tick / CLOCK_PIT_COUNT);
    counter = acpi_timer_is_counting() ? SOURCE_ACPI : SOURCE_NONE;
    waker = start_waker();

    /* Time starts together with the PIT's period. */
    const bool were_enabled = cpu_mask_interrupts();
    pit_start(pit_period);
    now = pit_began = interrupt_count = 0;
    if (browser_is_present()) {
        counter = SOURCE_BROWSER;
        browser_began = browser_time();
    } else if (counter == SOURCE_ACPI) {
        acpi_timer_then = acpi_timer_read();
    } else {
        counter = waker;
    }
    cpu_restore_interrupts(were_enabled);
    log_print("clock: %s, woken by %s", names[counter], names[waker]);
}

static Time read_acpi_timer(void)
{
    const uint32_t before = acpi_timer_then;
    acpi_timer_then = acpi_timer_read();
    return now + ((acpi_timer_then - before) & ACPI_TIMER_MASK);
}

static Time read_pit(void)
{
    const int remaining = pit_remaining();
    const Time counts = alarm ? (uint16_t)(alarm_counts - remaining) : pit_period - remaining;
    const Time time = pit_began + counts * CLOCK_PIT_COUNT;

    /* The counter starts again a moment before its interrupt is counted. */
    return now - time <= tick ? now : time;
}

Time clock_now(void)
{
    const bool were_enabled = cpu_mask_interrupts();
    switch (counter) {
    case SOURCE_BROWSER:
        now = browser_time() - browser_began;
        break;
    case SOURCE_ACPI:
        now = read_acpi_timer();
        break;
    case SOURCE_PIT:
        now = read_pit();
        break;
    case SOURCE_RTC:
        now = interrupt_count * RTC_PERIOD;
        break;
    case SOURCE_NONE:
        port_delay();
        now += PORT_ACCESS_TIME;
        break;
    }
    const Time time = now;
    cpu_restore_interrupts(were_enabled);
    return time;
}

bool clock_set_alarm(Time time, void (*ring)(void))
{
    clock_now(); /* with interrupts enabled, so that no tick is waiting to be counted */
    const bool were_enabled = cpu_mask_interrupts();
    const Time start = clock_now();
    const int32_t counts = (int32_t)(time - start) / CLOCK_PIT_COUNT;
    const bool is_possible = waker == SOURCE_PIT && counts > 0 && counts <= ALARM_COUNTS_MAX;
    if (is_possible) {
        pit_start_once((uint16_t)counts);
        pit_began = start;
        alarm_counts = (uint16_t)counts;
        alarm = ring;
    }
    cpu_restore_interrupts(were_enabled);
    return is_possible;
}

static void do_nothing(void)
{
}

/* The PIT's interrupts go on falling where they did within a tick, which pacing counts on. */
void clock_resume(Time passed)
{
    alarm = NULL;
    pit_start(pit_period);
    if (waker == SOURCE_RTC)
        rtc_start();
    if (counter == SOURCE_PIT) {
        now = pit_began += (passed / tick + 1) * tick;
    } else if (counter == SOURCE_RTC) {
        interrupt_count += passed / RTC_PERIOD;
    } else if (waker == SOURCE_PIT) {
        const Time time = clock_now();
        clock_set_alarm(time + tick - (time - pit_began) % tick, do_nothing);
    }
}

void clock_doze(Time deadline)
{
    const bool were_enabled = cpu_mask_interrupts();
    if (were_enabled && waker != SOURCE_NONE && clock_since(deadline) < 0)
        cpu_sleep();
    cpu_restore_interrupts(were_enabled);
}
