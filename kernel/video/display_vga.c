/* Sets a VGA's mode, chooses between its two displays, and connects the scrolling one (scroll.h) to
 * the card. A slow bus always scrolls. A fast one starts in mode 13h, and then goes by choice.h. */
#include "drivers/video/dac.h"
#include "drivers/video/vga.h"
#include "engine/base/rate.h"
#include "kernel/cpu/cpu.h"
#include "kernel/video/choice.h"
#include "kernel/video/display.h"
#include "kernel/video/pace.h"
#include "kernel/video/retrace.h"
#include "kernel/video/scroll.h"

#include <string.h>
#include <tileboot/memory.h>
#include <tileboot/system.h>

enum { COPY_TRIALS = 2 };
_Static_assert(sizeof(Scroll) <= VGA_PIXELS + OPTIONS_DISPLAY_MEMORY,
               "the build reports this much");

static uint8_t *video_memory;
static Scroll *scroll;
static Choice choice;
static Time sending; /* what the last scroll_write() took, less its waits for the beam */

/* Two origins, because the next page may be written before an interrupt has flipped to this one. */
static uint32_t written_origin, queued_origin;

static void await_beam(int rows)
{
    const Time start = clock_now();
    pace_await_beam(rows);
    sending -= clock_now() - start;
}

static void prepare_scroll(const Frame *frame)
{
    /* Few virtual machines pan correctly, so there the pages move only by fours. That costs time,
     * but any camera gives the right picture. */
    Frame followed = *frame;
    if (cpu_features()->virtual_machine)
        followed.camera.x &= -VGA_BITPLANES;

    const Time start = clock_now();
    sending = 0;
    written_origin = scroll_write(scroll, &followed);
    sending += clock_now() - start;
}

static void queue_scroll(void)
{
    queued_origin = written_origin;
    vga_set_start(queued_origin);
}

static void flip_scroll(void)
{
    vga_set_panning(queued_origin);
}

static void unchain_and_clear_from(int pixel)
{
    const size_t first = (size_t)pixel / VGA_BITPLANES;
    vga_set_chained(false);
    memset(video_memory + first, 0, VGA_BITPLANE_SIZE - first);
}

/* One frame takes the card from either display to the other. That scrambles video memory, so the
 * whole picture is written again from the start of the retrace, ahead of the beam. */
static void prepare_change(const Frame *frame)
{
    if (choice.is_scrolling && !frame_is_whole(frame)) { /* only the card has the rest */
        memcpy(scroll->composed, video_memory, (size_t)frame->size.height * VGA_WIDTH);
        scroll->composed_is_on_show = true;
    }
    scroll_restart(scroll, frame);
    written_origin = 0;
}

static void show_change(const Frame *frame)
{
    const int page = frame->size.height * VGA_WIDTH;
    vga_set_chained(!choice.is_scrolling);
    if (choice.is_scrolling) {
        scroll_page_write_all(scroll->shadow, page);
        memset(scroll->shadow + page, 0, (size_t)(SCROLL_MEMORY - page));
        unchain_and_clear_from(page);
    } else {
        memcpy(video_memory, scroll->shadow, (size_t)page);
    }
}

static const Display *choose(const Frame *frame);

static Display plain;
static Display scrolling = {"scroll", .has_dac = true, .prepare = prepare_scroll,
                            .queue = queue_scroll, .flip = flip_scroll};
static const Display changing = {"changing",
                                 .has_dac = true,
                                 .choose = choose,
                                 .prepare = prepare_change,
                                 .queue = queue_scroll,
                                 .flip = flip_scroll,
                                 .show = show_change};

static const Display *choose(const Frame *frame)
{
    const bool changes = choice_update(&choice, frame->last_work, sending);
    const Display *chosen = choice.is_scrolling ? &scrolling : &plain;
    if (!changes)
        return chosen;
    pace_await_queued(); /* the old display must show that frame */
    dirty.wants_scrolls = choice.is_scrolling;
    log_print("video: now %s", chosen->name);
    return &changing;
}

static const Display *open_scroll(void)
{
    unchain_and_clear_from(0);
    scroll = memory_alloc(sizeof *scroll);
    scroll->await_beam = pace_await_beam;
    dirty.wants_scrolls = true;
    return &scrolling;
}

static const Display *open_both(Time period, Time copy_time)
{
    choice = (Choice){period, copy_time, .is_scrolling = false};
    scroll = memory_alloc(sizeof *scroll);
    scroll->await_beam = await_beam;
    plain = *display_open_13h(video_memory);
    plain.choose = scrolling.choose = choose;
    return &plain;
}

/* The quickest of a few tries, since an interrupt may slow one down. */
static Time time_copy(const uint8_t *from, size_t size)
{
    Time best = UINT32_MAX;
    for (int i = 0; i < COPY_TRIALS; i++) {
        const Time start = clock_now();
        memcpy(video_memory, from, size);
        const Time taken = clock_now() - start;
        best = taken < best ? taken : best;
    }
    return best > 0 ? best : 1;
}

const Display *display_open_vga(VideoChoice wanted, Size size, const uint8_t *black)
{
    dac_write_all(&(Palette){0});
    video_memory = vga_enter_13h();
    const bool is_60_hz = tick_rate == 60 || size.height > VGA_HEIGHT;
    vga_set_timing(is_60_hz ? VGA_60_HZ : VGA_70_HZ, size.height);

    const size_t bytes = (size_t)int_min(size.width * size.height, VGA_BITPLANE_SIZE);
    const Time copy_time = time_copy(black, bytes);
    memset(video_memory + bytes, 0, VGA_BITPLANE_SIZE - bytes);
    log_print("bus: %u KB/s", (unsigned)((uint64_t)bytes * CLOCK_HERTZ / 1000 / copy_time));
    const Time period = retrace_open_vga();

    const bool needs_mode_x = size.height * VGA_WIDTH > VGA_BITPLANE_SIZE;
    if (needs_mode_x || wanted == VIDEO_SCROLL)
        return open_scroll();
    /* A virtual machine may be slow for a moment, and gains little by scrolling. */
    if (wanted == VIDEO_13H || period == 0 || cpu_features()->virtual_machine)
        return display_open_13h(video_memory);
    const bool is_bus_slow = (uint64_t)copy_time * VGA_PIXELS / bytes > period / 2;
    return is_bus_slow ? open_scroll() : open_both(period, copy_time);
}
