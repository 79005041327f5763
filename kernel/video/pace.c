#include "kernel/video/pace.h"

#include "drivers/video/vga.h"
#include "kernel/time/wait.h"
#include "kernel/video/retrace.h"

#include <tileboot/geometry.h>
#include <tileboot/system.h>

enum {
    /* A tick counts as due a little early. Otherwise jitter could give one frame no tick, and the
     * next frame two. */
    EARLY = CLOCK_HERTZ / 280,

    /* The next retraces are predicted from the last one seen: this many, each within the margin. */
    PREDICTED_PERIODS = 6,
    MARGIN = CLOCK_MILLISECOND / 4,

    /* Queuing lets light frames make up for heavy ones, but shows each up to a retrace later. So it
     * stops once this many frames in a row have been on time. */
    FRAMES_QUEUED_WHEN_LATE = 70,
    QUEUED_TIMEOUT = CLOCK_HERTZ / 25,
};

static Time period;    /* of the retrace; 0 when pacing by the clock */
static Time last_seen; /* when a retrace was last seen to begin */
static Time counted;   /* the game has been given the ticks up to here */
static Time last_turn; /* when the last frame was shown, or is to be */

static void (*volatile queued)(void); /* shows the queued frame; NULL if there is none */
static Time queued_for;
static int frames_to_queue;
static Time waited;

Time pace_try_retrace(void)
{
    period = retrace_measure();
    last_seen = clock_now();
    log_print("retrace: %s", period != 0 ? "real" : "not believable, so pacing by the clock");
    return period;
}

/* The period was timed only once, so each retrace that comes about when predicted corrects it. */
static void note_retrace(Time now)
{
    enum { WEIGHT = 8 };
    const int periods = (int)((now - last_seen + period / 2) / period);
    const int error = (int)(now - last_seen - (Time)periods * period);
    if (periods > 0 && periods <= PREDICTED_PERIODS && int_abs(error) < MARGIN)
        period += (Time)(error / periods / WEIGHT);
    last_seen = now;
}

/* The ticks that have passed, for a frame that is shown at `now`. */
static int count_ticks(Time now)
{
    const Time ticks = (now + EARLY - counted) / clock_tick();
    last_turn = now;
    if (ticks == 0) { /* a retrace a little faster than 70 Hz has crept ahead */
        counted = now;
        return 1;
    }
    counted += ticks * clock_tick();
    return (int)ticks;
}

int pace_wait(void)
{
    if (period == 0) {
        wait_out(counted - EARLY, clock_tick());
        return count_ticks(clock_now());
    }
    retrace_await();
    note_retrace(clock_now());
    return count_ticks(last_seen);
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
    if (retrace_poll_until(queued_for + MARGIN))
        note_retrace(clock_now());
    show_queued();
}

int pace_queue(void (*show)(void))
{
    const Time since_seen = clock_now() - last_seen;
    if (period == 0 || since_seen >= PREDICTED_PERIODS * period)
        return 0;
    const Time next = last_seen + (since_seen / period + 1) * period;
    const bool is_late = (int32_t)(next - last_turn) > (int32_t)period * 3 / 2;
    frames_to_queue = is_late ? FRAMES_QUEUED_WHEN_LATE : int_max(frames_to_queue - 1, 0);

    /* Close to a predicted retrace, the card may take the new page at that one or at the next. */
    const bool is_near = since_seen % period > period - 2 * MARGIN ||
                         (since_seen >= period && since_seen % period < MARGIN);
    if (frames_to_queue == 0 || is_near)
        return 0;
    queued_for = next;
    queued = show;
    if (clock_set_alarm(queued_for - MARGIN, on_alarm))
        return count_ticks(queued_for);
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
    wait_until(is_shown_or_has_come, &time, QUEUED_TIMEOUT);
    waited += clock_now() - start;
}

void pace_await_queued(void)
{
    await_shown_or(queued_for + period);
    show_queued(); /* if the alarm never rang: or else the frame's palette would be lost */
}

void pace_await_beam(int rows)
{
    const Time lines = (Time)vga_lines_to_row(rows);
    await_shown_or(queued_for - period + period * lines / (Time)vga_frame_lines() + MARGIN);
}

Time pace_take_waited(void)
{
    const Time time = waited;
    waited = 0;
    return time;
}
