#include "kernel/video/retrace.h"

#include "drivers/pc/browser.h"
#include "drivers/pc/port.h"
#include "drivers/video/intel.h"
#include "drivers/video/vga.h"
#include "kernel/cpu/interrupts.h"
#include "kernel/memory/paging.h"
#include "kernel/time/wait.h"

#include <tileboot/system.h>

enum {
    /* A VGA's pulse is short, so it is polled many times for each turn of background work. */
    POLLS_AT_ONCE = 16,

    PERIOD_MIN = CLOCK_HERTZ / 500,
    PERIOD_MAX = CLOCK_HERTZ / 45,
    REAL_POLLS_MIN = 50, /* a fake bit flips on every read, so a wait for it ends at once */
    AGREEMENT = 64,      /* two periods in a row may differ by one part in this many */
    TRIALS = 8,
    TRIAL_TIMEOUT = 2 * PERIOD_MAX,
};

static Time period, last_seen;
static bool (*await)(Time timeout);

Time retrace_period(void)
{
    return period;
}

Time retrace_last(void)
{
    return last_seen;
}

bool retrace_await(Time timeout)
{
    return await(timeout);
}

static Time announce(const char *source)
{
    if (period == 0) {
        log_print("retrace: not believable, so pacing by the clock");
    } else {
        const unsigned tenths = (unsigned)((10 * CLOCK_HERTZ + period / 2) / period);
        log_print("retrace: real, %u.%u Hz, from %s", tenths / 10, tenths % 10, source);
    }
    return period;
}

/* A card is polled, for a count that changes as each retrace begins. */

static uint32_t (*read_count)(void);
static int polls; /* that the last wait took */

static bool count_changes(void *first)
{
    for (int i = 0; i < POLLS_AT_ONCE; i++, polls++)
        if (read_count() != *(const uint32_t *)first)
            return true;
    return false;
}

/* The period was timed only briefly, so each retrace that is near its prediction corrects it. */
static void note_retrace(void)
{
    enum { WEIGHT = 8 };
    const Time since = clock_now() - last_seen;
    last_seen += since;
    if (period == 0)
        return;
    const int periods = (int)((since + period / 2) / period);
    const int error = (int)(since - (Time)periods * period);
    if (periods > 0 && periods <= RETRACE_PREDICTED && int_abs(error) < RETRACE_MARGIN)
        period += (Time)(error / periods / WEIGHT);
}

static bool await_card(Time timeout)
{
    uint32_t first = read_count();
    polls = 0;
    const bool has_come = wait_until(count_changes, &first, timeout);
    if (has_come)
        note_retrace();
    return has_come;
}

/* Believes the count once two periods in a row agree, and could be a monitor's. */
static void time_card(uint32_t (*count)(void))
{
    read_count = count;
    await = await_card;
    period = 0;
    Time previous = 0;
    for (int i = 0; i < TRIALS && period == 0; i++) {
        const Time before = last_seen;
        if (!await_card(TRIAL_TIMEOUT))
            return;
        const Time taken = last_seen - before;
        if (polls >= REAL_POLLS_MIN && taken >= PERIOD_MIN && taken <= PERIOD_MAX &&
            int_abs((int)(taken - previous)) <= (int)taken / AGREEMENT)
            period = taken;
        previous = taken;
    }
}

/* Counts the bit's rising edges, since a retrace that has begun already may be nearly over. */
static uint32_t count_vga(void)
{
    static uint32_t count;
    static bool was_in_retrace;
    const bool in_retrace = vga_in_retrace();
    count += in_retrace && !was_in_retrace;
    was_in_retrace = in_retrace;
    return count;
}

Time retrace_open_vga(void)
{
    /* DOSBox goes on at the BIOS's 70 Hz for 50 ms after it is given another timing. */
    enum { LINES_AT_70_HZ = 449, SETTLING_TIME = 60 * CLOCK_MILLISECOND };
    if (vga_frame_lines() != LINES_AT_70_HZ)
        wait_out(clock_now(), SETTLING_TIME);
    time_card(count_vga);
    return announce("the VGA");
}

void retrace_poll_until(Time deadline)
{
    while (clock_since(deadline) < 0) {
        for (int i = 0; i < POLLS_AT_ONCE; i++) {
            if (vga_in_retrace()) {
                note_retrace();
                return;
            }
        }
    }
}

static const volatile void *intel_counter;

static uint32_t count_intel(void)
{
    return register_read32(intel_counter, 0);
}

Time retrace_open_intel(uint64_t framebuffer)
{
    uint64_t counters[INTEL_PIPES_MAX];
    const int pipes = intel_find_counters(framebuffer, counters);
    period = 0;
    for (int pipe = 0; pipe < pipes && period == 0; pipe++) {
        intel_counter = paging_map_device(counters[pipe], sizeof(uint32_t), CACHE_NONE);
        if (intel_counter)
            time_card(count_intel);
    }
    return announce("Intel");
}

/* A page does its own timing, and interrupts at each paint, so the CPU can sleep. */

static bool await_page(Time timeout)
{
    static uint32_t count;
    const Time start = clock_now();
    BrowserPaint paint;
    while ((paint = browser_paint()).count == count) {
        if (clock_now() - start >= timeout)
            return false;
        if (!background_poll())
            clock_doze(start + timeout);
    }
    count = paint.count;
    period = paint.period;
    last_seen = clock_now() - (paint.age < PERIOD_MAX ? paint.age : PERIOD_MAX);
    return true;
}

static void end_sleep(void)
{
}

Time retrace_open_page(void)
{
    static InterruptHandler handler = {.handle = end_sleep};
    interrupts_attach(IRQ_BROWSER, &handler);
    await = await_page;
    period = browser_paint().period;
    return announce("the browser");
}
