/* Chooses between a VGA's two displays, and connects the scrolling one (scroll.h) to the card. */
#include "drivers/video/dac.h"
#include "drivers/video/vga.h"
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
    written_origin = scroll_write(scroll, frame);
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

static const Display *open_scroll(void)
{
    static const Display display = {"scroll", .has_dac = true, .prepare = prepare_scroll,
                                    .queue = queue_scroll, .flip = flip_scroll};
    vga_unchain();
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
static bool is_scroll_faster(Time retrace_period, Time to_video, uint8_t *black)
{
    if (to_video >= retrace_period * VGA_RETRACE_TO_END_LINES / VGA_FRAME_LINES)
        return true;
    const Time within_ram = 2 * time_copy(black, black + VGA_PIXELS / 2, VGA_PIXELS / 2);
    return to_video > retrace_period / 2 && to_video > within_ram * 3 / 2;
}

const Display *display_open_vga(VideoChoice choice, uint8_t *black)
{
    dac_write_all(&(Palette){0});
    uint8_t *video_memory = vga_enter_13h();
    const Time to_video = time_copy(video_memory, black, VGA_PIXELS);
    log_print("bus: %u KB/s", (unsigned)((uint64_t)VGA_PIXELS * CLOCK_HERTZ / 1000 / to_video));
    const Time period = pace_try_retrace();

    /* A virtual machine may be slow for a moment, and few of them pan correctly. */
    const bool may_choose = choice == VIDEO_AUTO && period != 0 && !cpu_features()->virtual_machine;
    if (choice == VIDEO_SCROLL || (may_choose && is_scroll_faster(period, to_video, black)))
        return open_scroll();
    return display_open_13h(video_memory);
}
