/* frame_present(): the end of each frame, where the kernel gets its turn.
 *
 *                                             | the retrace
 *     the game draws | prepare | mix | wait...| show | read the input | the game draws
 *
 * The game has drawn in the back buffer, in RAM. "Prepare" finds what changed there, and "show"
 * sends that to the card, and the palette to its DAC. Both are in kernel/video/screen.c, which
 * calls the display's own prepare() and show(): see display_13h.c. The wait is pace_wait(). It
 * waits for the retrace (retrace.c), or for the clock where that is fake, as in QEMU. It then says
 * how many ticks have passed: a tick is one step of the game, a 60th or a 70th of a second. */
#include "kernel/frame.h"

#include "formats/log_lines.h"
#include "kernel/input/input.h"
#include "kernel/log/log.h"
#include "kernel/no_input.h"
#include "kernel/sound/sound.h"
#include "kernel/stop.h"
#include "kernel/system.h"
#include "kernel/time/wait.h"
#include "kernel/video/pace.h"
#include "kernel/video/retrace.h"
#include "kernel/video/screen.h"

static FrameStats stats;
static Time work_began;

void frame_init(void)
{
    work_began = clock_now();
}

/* Work is all the time from one wait to the next. */
static Time note_work(const Options *options)
{
    const Time work = clock_now() - work_began - pace_take_waited();
    screen_note_work(work);
    stats.frames++;
    stats.load_percent = (int)((uint64_t)work * 100 / clock_tick());
    if (options->profile)
        log_print("work: %u %llu", (unsigned)stats.frames,
                  (unsigned long long)work * 1000000000 / CLOCK_HERTZ);
    return work;
}

/* Prepares the frame, waits for its turn and shows it. Returns the ticks that have passed. */
static int deliver(Rect area, const Options *options)
{
    screen_prepare(area);
    sound_mix();
    const PacedFrame frame = {note_work(options), .is_one_tick = system_is_repeatable(),
                              .is_paged = screen_has_pages()};
    background_poll(); /* waits do this too, but a late frame may not wait at all */
    if (frame.is_paged && options->pace)
        pace_hold_back(frame);

    /* A late frame may be left for an interrupt to show: see kernel/video/pace.h. But not the first
     * frame, or the one that hold=N stops at, since the log is about to say that they are on the
     * screen. */
    const bool must_show_now = stats.frames == 1 || stats.frames == (uint32_t)options->hold;
    const bool may_queue = frame.is_paged && screen_queue() && options->pace && !must_show_now;
    int ticks = may_queue ? pace_queue(frame, screen_show) : 0;
    const bool is_queued = ticks > 0;
    if (!is_queued)
        ticks = options->pace ? pace_wait(frame) : 1;
    work_began = clock_now();
    if (!is_queued)
        screen_show();
    return stats.frames > 1 ? ticks : 1;
}

/* A frame that `make watch` replays to get back to where the game was. It is not waited for, and
 * none of its pixels are shown. Its palette is, since the game can read that back. */
static int hurry(const Options *options)
{
    enum { FRAMES_PER_REPORT = 16 }; /* the command takes a long silence for a hang */
    screen_prepare((Rect){0});
    screen_show();
    if (++stats.frames == 1)
        log_ready();
    if (stats.frames % FRAMES_PER_REPORT == 0)
        log_report(SERIAL_FRAME "frame %u", (unsigned)stats.frames);
    log_pump();
    input_sample((int)stats.frames, 1);
    if (stats.frames == (uint32_t)options->resume) {
        sound_hush(false);
        work_began = clock_now();
    }
    return 1;
}

int frame_present_area(Rect area)
{
    const Options *options = system_boot_options();
    if (stats.frames < (uint32_t)options->resume)
        return hurry(options);
    if (options->resume > 0 && stats.frames == (uint32_t)options->resume)
        area = surface_bounds(screen());

    /* A PC with no keyboard gets a notice laid over its first frames. */
    const int passed = deliver(no_input_lay(area), options);
    no_input_lift(int_min(passed, FRAME_TICKS_MAX));

    if (stats.frames == 1)
        log_ready();
    if (options->hold > 0 && stats.frames == (uint32_t)options->hold)
        stop_at_frame(stats.frames);
    stats.missed += (uint32_t)passed - 1;
    const int ticks = system_is_repeatable() ? 1 : int_min(passed, FRAME_TICKS_MAX);
    sound_advance(passed);
    input_sample((int)stats.frames, ticks);
    if (options->is_watched) /* all the input up to this frame is now in the log */
        log_report(SERIAL_FRAME "frame %u", (unsigned)stats.frames);
    return ticks;
}

int frame_present(void)
{
    return frame_present_area(surface_bounds(screen()));
}

void frame_fit_rate(void)
{
    enum { COMMON_RATE = 60 };
    if (!system_is_repeatable() && !pace_is_even_at(tick_rate) && pace_is_even_at(COMMON_RATE))
        tick_rate = COMMON_RATE;
}

FrameStats frame_stats(void)
{
    const Time period = retrace_period();
    stats.refresh = period != 0 ? (int)((CLOCK_HERTZ + period / 2) / period) : 0;
    stats.rate = tick_rate;
    stats.even = pace_even_steps();
    return stats;
}
