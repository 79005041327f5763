/* What `make profile` links into a game: it counts each frame's work, or samples where that goes.
 *
 * It is only in libprofile.a. There the linker sends the kernel's calls of each function that is
 * named by WRAP() to wrap_NAME() here, so the rest of the kernel is the very code that is released.
 * It runs in QEMU with -icount, where the clock counts instructions. formats/profile.h has what it
 * reports. */
#include "boot/entry.h"
#include "drivers/pc/port.h"
#include "formats/profile.h"
#include "kernel/cpu/call_frame.h"
#include "kernel/cpu/interrupts.h"
#include "kernel/frame.h"
#include "kernel/sound/output.h"
#include "kernel/time/wait.h"
#include "kernel/video/display.h"
#include "kernel/video/screen.h"
#include "kernel/video/scroll.h"
#include "kernel/video/scroll_batch.h"

#include <stdlib.h>
#include <tileboot.h>

#define WRAP(name)                                                                                 \
    __typeof__(name) wrap_##name __asm__("__wrap_" #name), real_##name __asm__("__real_" #name)

WRAP(batch_write);
WRAP(call_frame_find);
WRAP(frame_changed_rows);
WRAP(frame_init);
WRAP(interrupts_dispatch);
WRAP(memory_alloc);
WRAP(output_top_up);
WRAP(screen_show);
WRAP(scroll_write);

/* A game's code is linked before the library, which begins with this. */
extern const char library_start[] __asm__("_start");

enum { INSTRUCTIONS_A_SECOND = 1000000000 >> PROFILE_ICOUNT_SHIFT };

static ProfileFrame counted;
static uint32_t frame = 1;
static Time frame_began, mixing, counting;
static bool is_mixing;

static Time usual_interval, special_interval; /* 0 unless it is sampling */
static uint32_t special_frame;
static const Interrupted *interrupted;

static void send(const void *record, size_t size)
{
    for (size_t i = 0; i < size; i++)
        port_write8(PROFILE_PORT, ((const uint8_t *)record)[i]);
}

static uint32_t instructions_in(Time time)
{
    const uint64_t count = (uint64_t)time * INSTRUCTIONS_A_SECOND / CLOCK_HERTZ;
    return count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
}

/* Sampling. */

void wrap_interrupts_dispatch(uint32_t vector, const Interrupted *at)
{
    interrupted = at;
    real_interrupts_dispatch(vector, at);
}

/* A search of the tables is slow, and the same few calls are on the stack again and again. */
bool wrap_call_frame_find(uint32_t address, CallFrame *call_frame)
{
    enum { KEPT = 251 };
    static struct {
        uint32_t address;
        CallFrame call_frame;
    } kept[KEPT];
    const uint32_t slot = address % KEPT;
    if (address == 0 || kept[slot].address != address) {
        if (!real_call_frame_find(address, &kept[slot].call_frame))
            return false;
        kept[slot].address = address;
    }
    *call_frame = kept[slot].call_frame;
    return true;
}

static uint32_t innermost_of_game(const Interrupted *at)
{
    const Registers place = exceptions_registers(at);
    unwind_set_origin(&place);
    const Backtrace trace = unwind_calls();
    unwind_set_origin(NULL);
    for (int i = 0; i < trace.count; i++)
        if (trace.addresses[i] < (uintptr_t)library_start)
            return trace.addresses[i];
    return 0;
}

static void take_sample(void);

/* The wait is random, so that samples cannot keep step with a loop. A frame's first may come at
 * once, and the others come an interval apart on average. */
static void plan_sample(bool is_first)
{
    enum { SOONEST = 3 * CLOCK_PIT_COUNT };
    static Random random;
    const Time interval = frame == special_frame ? special_interval : usual_interval;
    const Time wait = is_first ? random_next(&random) % interval
                               : interval - interval / 8 + random_next(&random) % (interval / 4);
    clock_set_alarm(clock_now() + SOONEST + wait, take_sample);
}

static void take_sample(void)
{
    const ProfileSample sample = {frame, interrupted->eip, innermost_of_game(interrupted),
                                  is_mixing};
    send(&sample, sizeof sample);
    plan_sample(false);
}

/* Counting. */

static uint32_t count_writes(const Batch *batch)
{
    uint32_t writes = (uint32_t)(batch->next.segment - batch->segments) * SEGMENT_PIXELS / 2;
    for (int bitplane = 0; bitplane < VGA_BITPLANES; bitplane++) {
        for (const Change *group = batch->groups; group < batch->next.group; group++)
            writes += group->in_bitplane[bitplane] != 0;
        for (const Change *pair = batch->pairs; pair < batch->next.pair; pair++)
            writes += pair->in_bitplane[bitplane] != 0;
    }
    return writes;
}

void wrap_batch_write(Batch *batch)
{
    if (usual_interval == 0) {
        const Time start = clock_now();
        counted.video_writes += count_writes(batch);
        counting += clock_now() - start;
    }
    real_batch_write(batch);
}

uint32_t wrap_scroll_write(Scroll *scroll, const Frame *shown)
{
    const uint32_t origin = real_scroll_write(scroll, shown);
    if (usual_interval == 0) {
        const Time start = clock_now();
        const Rect rows = real_frame_changed_rows(shown);
        counted.pixels = (uint32_t)(rows.width * rows.height);
        counting += clock_now() - start;
    }
    return origin;
}

/* Mode 13h writes all of these rows. */
Rect wrap_frame_changed_rows(const Frame *shown)
{
    const Rect rows = real_frame_changed_rows(shown);
    counted.pixels = (uint32_t)(rows.width * rows.height);
    counted.video_writes = counted.pixels / 2;
    return rows;
}

void wrap_output_top_up(Render *render)
{
    const Time start = clock_now();
    is_mixing = true;
    real_output_top_up(render);
    is_mixing = false;
    mixing += clock_now() - start;
}

void *wrap_memory_alloc(size_t size)
{
    counted.has_loaded = true;
    return real_memory_alloc(size);
}

/* Frames. */

static void begin_frame(void)
{
    counted = (ProfileFrame){0};
    mixing = counting = 0;
    frame_began = clock_now();
    if (usual_interval != 0)
        plan_sample(true);
}

static Time read_interval(char **text)
{
    return (Time)((uint64_t)strtol(*text, text, 10) * CLOCK_HERTZ / INSTRUCTIONS_A_SECOND);
}

void wrap_frame_init(void)
{
    char *sampling = (char *)system_game_option(PROFILE_SAMPLING, NULL);
    if (sampling) {
        usual_interval = read_interval(&sampling);
        special_frame = (uint32_t)strtol(sampling + 1, &sampling, 10);
        sampling++;
        special_interval = read_interval(&sampling);
    }
    real_frame_init();
    begin_frame();
}

static void wake(void)
{
}

/* Each frame then waits out its tick, so that it has a tick's sound to mix. QEMU skips the wait. */
void wrap_screen_show(void)
{
    real_screen_show();
    const Time work = clock_now() - frame_began - mixing - counting;
    if (!clock_set_alarm(frame_began + clock_tick(), wake))
        clock_set_alarm(clock_now() + CLOCK_MILLISECOND, wake); /* in place of the next sample */
    counted.work = instructions_in(work);
    counted.mixing = instructions_in(mixing);
    counted.tick_rate = (uint16_t)tick_rate;
    counted.is_paged = screen_has_pages();
    if (usual_interval == 0)
        send(&counted, sizeof counted);
    wait_out(frame_began, clock_tick());
    frame++;
    begin_frame();
}
