/* kernel/time tells the time, and waits for it (wait.h).
 *
 * The time is read from a web page or the ACPI timer, which lose nothing when interrupts come late;
 * else from the PIT; else from the RTC's interrupts. A PC with none of them counts port accesses.
 * All of these have a fixed frequency, so nothing is calibrated. */
#pragma once

#include "drivers/drivers.h"
#include "engine/base/rate.h"

enum { CLOCK_PIT_COUNT = 3 }; /* the PIT counts once in this time */

/* The length of the game's tick, as a whole number of the PIT's counts. */
static inline Time clock_tick(void)
{
    return CLOCK_HERTZ / CLOCK_PIT_COUNT / (Time)tick_rate * CLOCK_PIT_COUNT;
}

void clock_init(void);

/* An interrupt handler may call this too. */
Time clock_now(void);

/* Call with interrupts masked, when the BIOS has had the timers. Only the ACPI timer has counted
 * meanwhile, so any other clock moves on by `passed`. */
void clock_resume(Time passed);

/* Sleeps until the next interrupt, unless `deadline` has come. The PIT's interrupts fall on whole
 * numbers of ticks, until an alarm moves them. */
void clock_doze(Time deadline);

/* Has `ring` called from an interrupt at `time`, which is at most 18 ms away. The PIT's regular
 * interrupts pause until then. False if there is no PIT, or the time has come. One at a time. */
bool clock_set_alarm(Time time, void (*ring)(void));

static inline int32_t clock_since(Time time)
{
    return (int32_t)(clock_now() - time);
}
