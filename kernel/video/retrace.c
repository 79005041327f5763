#include "kernel/video/retrace.h"

#include "drivers/video/vga.h"
#include "kernel/time/wait.h"

enum {
    TIMEOUT = CLOCK_HERTZ / 28,

    /* The pulse is short, so the bit is read many times for each turn of the background work. */
    POLLS_AT_ONCE = 16,

    PERIOD_MIN = CLOCK_HERTZ / 72,
    PERIOD_MAX = CLOCK_HERTZ / 55,
    REAL_POLLS_MIN = 50, /* a fake bit flips on every read, so a wait for it ends at once */
    TRIALS = 8,
    TRIAL_TIME = CLOCK_HERTZ / 8,
};

typedef struct {
    bool was_in_retrace;
    int polls;
} RetraceWatch;

/* Looks for the bit's rising edge. In a retrace that has begun already, too little may be left. */
static bool retrace_begins(void *context)
{
    RetraceWatch *watch = context;
    for (int i = 0; i < POLLS_AT_ONCE; i++) {
        const bool in_retrace = vga_in_retrace();
        watch->polls++;
        if (in_retrace && !watch->was_in_retrace)
            return true;
        watch->was_in_retrace = in_retrace;
    }
    return false;
}

/* Waits for a retrace to begin. Returns how many polls that took, or 0 if none came. */
static int count_polls(void)
{
    RetraceWatch watch = {.was_in_retrace = vga_in_retrace()};
    return wait_until(retrace_begins, &watch, TIMEOUT) ? watch.polls : 0;
}

void retrace_await(void)
{
    count_polls();
}

bool retrace_poll_until(Time deadline)
{
    RetraceWatch watch = {0};
    while (clock_since(deadline) < 0)
        if (retrace_begins(&watch))
            return true;
    return false;
}

Time retrace_measure(void)
{
    const Time start = clock_now();
    retrace_await();
    for (int i = 0; i < TRIALS && clock_since(start) < TRIAL_TIME; i++) {
        const Time before = clock_now();
        const int polls = count_polls();
        const Time period = clock_now() - before;
        if (polls >= REAL_POLLS_MIN && period >= PERIOD_MIN && period <= PERIOD_MAX)
            return period;
    }
    return 0;
}
