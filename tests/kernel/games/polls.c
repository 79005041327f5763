/* Times the background work: its longest turn while devices are set up, then an idle one. After
 * that it logs the frame that follows each press of A. */
#include "kernel/input/usb.h"
#include "kernel/time/wait.h"

#include <tileboot.h>

enum { IDLE_POLLS = 1000, QUIET_FRAMES = 10 };

static volatile uint32_t frames_shown; /* the test reads it */

static unsigned nanoseconds(Time time)
{
    return (unsigned)((uint64_t)time * 1000000000 / CLOCK_HERTZ);
}

/* Each turn in one half of a tick. The other half is left to the kernel's own wait. */
static Time longest_turn(void)
{
    Time longest = 0;
    for (const Time start = clock_now(); clock_now() - start < clock_tick() / 2;) {
        const Time before = clock_now();
        const bool has_more = background_poll();
        const Time taken = clock_now() - before;
        longest = taken > longest ? taken : longest;
        if (!has_more)
            break;
    }
    return longest;
}

static void time_polls(Time first_frame)
{
    Time longest = 0;
    for (int quiet = 0; quiet < QUIET_FRAMES; quiet += !usb_source.is_searching()) {
        longest = (Time)int_max((int)longest, (int)longest_turn());
        frame_present_area((Rect){0});
    }
    const Time start = clock_now();
    for (int i = 0; i < IDLE_POLLS; i++)
        background_poll();
    const unsigned idle = nanoseconds(clock_now() - start) / IDLE_POLLS;
    log_print("polls: first frame at %u ns, %u missed, longest %u ns, idle %u ns",
              nanoseconds(first_frame), (unsigned)frame_stats().missed, nanoseconds(longest), idle);
}

void game_main(void)
{
    frame_present_area((Rect){0});
    time_polls(clock_now());
    for (;; frames_shown++) {
        frame_present_area((Rect){0});
        if (key_pressed(KEY_A))
            log_print("pressed in %u", (unsigned)frames_shown + 1);
        if (key_released(KEY_A))
            log_print("released");
    }
}
