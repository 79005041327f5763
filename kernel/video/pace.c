#include "kernel/video/pace.h"

#include "drivers/video/vga.h"
#include "kernel/time/wait.h"
#include "kernel/video/retrace.h"

#include <tileboot/frame.h>

enum {
    STRETCH = 55,                /* a tick may change by one part in this many */
    PATIENCE = CLOCK_HERTZ / 28, /* with a retrace that is overdue */
    LEAD_MAX = CLOCK_HERTZ / 4,  /* no tick is ever due further ahead */

    /* Queuing lets light frames make up for heavy ones, but shows each up to a retrace later. So it
     * stops once this many frames in a row have been on time. */
    FRAMES_QUEUED_WHEN_LATE = 70,
};

static Time counted;   /* the game has been given the ticks up to here */
static Time last_turn; /* when the last frame was shown, or is to be */
static int last_ticks;
static uint32_t even_steps;
static bool has_stopped; /* the retrace has: until it is back, no frame waits long for it */

static void (*volatile queued)(void); /* shows the queued frame; NULL if there is none */
static Time queued_for;
static int frames_to_queue;
static Time waited;

bool pace_is_even_at(int rate)
{
    const int period = (int)retrace_period(), tick = CLOCK_HERTZ / rate;
    return period != 0 && int_abs((tick + period / 2) / period * period - tick) <= tick / STRETCH;
}

/* A game that takes one step a frame cannot keep its speed with fewer retraces than ticks. */
static bool follows_retrace(PacedFrame frame)
{
    const bool is_too_slow = retrace_period() > clock_tick() && !pace_is_even_at(tick_rate);
    return retrace_period() != 0 && !(frame.is_one_tick && is_too_slow);
}

/* From `time` until the next tick is due; 0 if it is already. */
static Time until_due(Time time)
{
    const Time left = counted + clock_tick() - time;
    return left <= LEAD_MAX ? left : 0;
}

/* A tick belongs to the nearest retrace, which may come this much before it. */
static Time retrace_early(void)
{
    return (Time)int_min((int)retrace_period(), (int)clock_tick()) / 2;
}

/* For a frame that is shown at `turn`, gives the game the ticks that are due `ahead` of that. */
static int give_ticks(Time turn, Time ahead)
{
    const Time tick = clock_tick();
    even_steps += (turn - last_turn + tick / 2) / tick == (Time)last_ticks;
    last_turn = turn;
    const Time ticks = until_due(turn + ahead) > 0 ? 1 : (turn + ahead - counted) / tick;
    counted += ticks * tick;
    last_ticks = (int)ticks;
    return last_ticks;
}

/* While frames are queued, some stay on show longer than others. The next one must move by as much
 * as this one will stay, so this foretells how many more retraces that is, from the usual work. It
 * errs on the late side, since pace_hold_back() can make that come true. */
static Time foretell_delay(Time turn, PacedFrame frame)
{
    enum { WEIGHT = 4, CAUTION = 16 };
    static int usual;
    const Time most = (Time)usual + clock_tick(); /* one long frame says little */
    usual += ((int)(frame.work < most ? frame.work : most) - usual) / WEIGHT;
    const int period = (int)retrace_period();
    if (!frame.is_paged || frames_to_queue == 0 || usual <= period)
        return 0;
    const int ready = clock_since(turn) + usual + usual / CAUTION;
    return (Time)(int_clamp(ready / period, 0, FRAME_TICKS_MAX - 1) * period);
}

static int give_ticks_at_retrace(Time turn, PacedFrame frame)
{
    const Time delay = foretell_delay(turn, frame);
    const int ticks = give_ticks(turn, delay + retrace_early());
    if (pace_is_even_at(tick_rate)) {
        const int most = int_min(ticks, FRAME_TICKS_MAX) * (int)clock_tick() / STRETCH;
        counted += (Time)int_clamp((int)(turn + delay - counted), -most, most);
    }
    return ticks;
}

static Time next_retrace(Time now)
{
    return now + retrace_period() - (now - retrace_last()) % retrace_period();
}

void pace_hold_back(PacedFrame frame)
{
    while (follows_retrace(frame) && !has_stopped &&
           until_due(next_retrace(clock_now()) + retrace_early()) > 0)
        has_stopped = !retrace_await(PATIENCE);
}

int pace_wait(PacedFrame frame)
{
    /* By the clock, a tick counts as due a little early. Otherwise jitter could give one frame no
     * tick, and the next frame two. */
    const Time early = clock_tick() / 4;
    while (follows_retrace(frame)) {
        has_stopped = !retrace_await(has_stopped ? until_due(clock_now() + early) : PATIENCE);
        if (has_stopped)
            break;
        if (frame.is_paged || until_due(retrace_last() + retrace_early()) == 0)
            return give_ticks_at_retrace(retrace_last(), frame);
    }
    const Time now = clock_now();
    wait_out(now, until_due(now + early));
    return give_ticks(clock_now(), early);
}

uint32_t pace_even_steps(void)
{
    return even_steps;
}

static void show_queued(void)
{
    void (*show)(void) = queued;
    queued = NULL;
    if (show)
        show();
}

/* The alarm rings a margin before the predicted retrace. If no retrace is seen by a margin after
 * it, the beam is still blanked, so the frame is shown all the same. */
static void on_alarm(void)
{
    retrace_poll_until(queued_for + RETRACE_MARGIN);
    show_queued();
}

int pace_queue(PacedFrame frame, void (*show)(void))
{
    const Time period = retrace_period(), now = clock_now(), since_seen = now - retrace_last();
    if (!follows_retrace(frame) || since_seen >= RETRACE_PREDICTED * period)
        return 0;
    const Time next = next_retrace(now);
    const bool is_late = next - last_turn > clock_tick() * 3 / 2;
    frames_to_queue = is_late ? FRAMES_QUEUED_WHEN_LATE : int_max(frames_to_queue - 1, 0);

    /* Close to a predicted retrace, the card may take the new page at that one or at the next. */
    const bool is_near = since_seen % period > period - 2 * RETRACE_MARGIN ||
                         (since_seen >= period && since_seen % period < RETRACE_MARGIN);
    if (frames_to_queue == 0 || is_near)
        return 0;
    queued_for = next;
    queued = show;
    if (clock_set_alarm(next - RETRACE_MARGIN, on_alarm))
        return give_ticks_at_retrace(next, frame);
    queued = NULL;
    return 0;
}

static bool is_shown_or_has_come(void *time)
{
    return queued == NULL || clock_since(*(const Time *)time) >= 0;
}

static void await_shown_or(Time time)
{
    if (!queued)
        return;
    const Time start = clock_now();
    wait_until(is_shown_or_has_come, &time, PATIENCE);
    waited += clock_now() - start;
}

void pace_await_queued(void)
{
    await_shown_or(queued_for + retrace_period());
    show_queued(); /* if the alarm never rang: or else the frame's palette would be lost */
}

void pace_await_beam(int rows)
{
    if (!queued)
        return;
    const Time period = retrace_period(), lines = (Time)vga_lines_to_row(rows);
    await_shown_or(queued_for - period + period * lines / (Time)vga_frame_lines() + RETRACE_MARGIN);
}

Time pace_take_waited(void)
{
    const Time time = waited;
    waited = 0;
    return time;
}
