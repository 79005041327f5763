/* Chooses between a VGA's two displays, and connects the scrolling one (scroll.h) to the card. */
#include "drivers/video/dac.h"
#include "drivers/video/vga.h"
#include "engine/base/rate.h"
#include "kernel/cpu/cpu.h"
#include "kernel/video/display.h"
#include "kernel/video/pace.h"
#include "kernel/video/scroll.h"

#include <string.h>
#include <tileboot/memory.h>
#include <tileboot/system.h>

enum { COPY_TRIALS = 2 };
_Static_assert(sizeof(Scroll) <= VGA_PIXELS + OPTIONS_DISPLAY_MEMORY,
               "the build reports this much");

static Scroll *scroll;

/* Two origins, because the next page may be written before an interrupt has flipped to this one. */
static uint32_t written_origin, queued_origin;

static void prepare_scroll(const Frame *frame)
{
    /* Few virtual machines pan correctly, so there the pages move only by fours. That costs time,
     * but any camera gives the right picture. */
    Frame followed = *frame;
    if (cpu_features()->virtual_machine)
        followed.camera.x &= -VGA_BITPLANES;
    written_origin = scroll_write(scroll, &followed);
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

static const Display *open_scroll(uint8_t *video_memory)
{
    static const Display display = {"scroll", .has_dac = true, .prepare = prepare_scroll,
                                    .queue = queue_scroll, .flip = flip_scroll};
    vga_set_chained(false);
    memset(video_memory, 0, VGA_BITPLANE_SIZE);
    scroll = memory_alloc(sizeof *scroll);
    scroll->await_beam = pace_await_beam;
    dirty.wants_scrolls = true;
    return &display;
}

/* The quickest of a few tries, since an interrupt may slow one down. */
static Time time_copy(uint8_t *to, const uint8_t *from, size_t size)
{
    Time best = UINT32_MAX;
    for (int i = 0; i < COPY_TRIALS; i++) {
        const Time start = clock_now();
        memcpy(to, from, size);
        const Time taken = clock_now() - start;
        best = taken < best ? taken : best;
    }
    return best > 0 ? best : 1;
}

/* `to_video` is the time that mode 13h takes to copy a whole frame. Scrolling is chosen if that
 * copy would fall behind the beam, and tear. It is also chosen if the copy takes half a frame while
 * RAM is much faster: comparing pixels in RAM is then quicker than sending unchanged ones. */
static bool is_scroll_faster(Time retrace_period, Time to_video, Size size, uint8_t *black)
{
    if (to_video >= retrace_period * (Time)vga_lines_to_row(size.height) / (Time)vga_frame_lines())
        return true;
    const size_t half = (size_t)size.width * (size_t)size.height / 2;
    const Time within_ram = 2 * time_copy(black, black + half, half);
    return to_video > retrace_period / 2 && to_video > within_ram * 3 / 2;
}

const Display *display_open_vga(VideoChoice choice, Size size, uint8_t *black)
{
    dac_write_all(&(Palette){0});
    uint8_t *video_memory = vga_enter_13h();
    const bool is_60_hz = tick_rate == 60 || size.height > VGA_HEIGHT;
    vga_set_timing(is_60_hz ? VGA_60_HZ : VGA_70_HZ, size.height);
    const size_t bytes = (size_t)int_min(size.width * size.height, VGA_BITPLANE_SIZE);
    const Time to_video = time_copy(video_memory, black, bytes);
    memset(video_memory + bytes, 0, VGA_BITPLANE_SIZE - bytes);
    log_print("bus: %u KB/s", (unsigned)((uint64_t)bytes * CLOCK_HERTZ / 1000 / to_video));
    const Time period = pace_try_retrace();

    /* A virtual machine may be slow for a moment, and gains little by scrolling. */
    const bool may_choose = choice == VIDEO_AUTO && period != 0 && !cpu_features()->virtual_machine;
    const bool needs_mode_x = size.height * VGA_WIDTH > VGA_BITPLANE_SIZE;
    if (needs_mode_x || choice == VIDEO_SCROLL ||
        (may_choose && is_scroll_faster(period, to_video, size, black)))
        return open_scroll(video_memory);
    return display_open_13h(video_memory);
}
