/* Frames from frame_present() to a model of a VGA and its beam, which no emulator here has. The
 * model takes the start address when the retrace begins, and reads each row when its time comes. */
#include "drivers/video/dac.h"
#include "kernel/cpu/cpu.h"
#include "kernel/frame.h"
#include "kernel/input/input.h"
#include "kernel/log/log.h"
#include "kernel/memory/paging.h"
#include "kernel/no_input.h"
#include "kernel/sound/sound.h"
#include "kernel/stop.h"
#include "kernel/system.h"
#include "kernel/time/clock.h"
#include "kernel/video/display.h"
#include "kernel/video/framebuffer.h"
#include "kernel/video/screen.h"
#include "kernel/video/scroll.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

enum { LINE = CLOCK_HERTZ / 31469, FRAME_LINES = 449, PERIOD = LINE * FRAME_LINES };
enum { PULSE_LINES = 2, FIRST_LINE = 37, LINES_A_ROW = 2 };
enum { PORT_TIME = CLOCK_MILLISECOND / 1000, FRAMES = 40 };

static uint8_t bitplanes[VGA_BITPLANES][VGA_BITPLANE_SIZE], chained[VGA_BITPLANE_SIZE];
static uint32_t start_set, start_taken, panning;
static Time now, select_time, alarm_time;
static void (*alarm_ring)(void);
static uint8_t red_in_dac;
static int line, frame_on_show, alarms_lost;
static int even_steps, ticks_for[UINT8_MAX + 1], retraces_on_show;
static bool loses_alarms; /* the picture is then not checked */

static Point camera_in(int frame)
{
    return (Point){frame * 3, frame * frame / 200};
}

/* The left of the picture scrolls. The rest changes in every frame, and says which that is. */
static uint8_t pixel_in(int frame, int x, int y)
{
    const Point at = point_add(camera_in(frame), (Point){x, y});
    return (uint8_t)(x < 200 ? at.x * 7 + at.y * 13 : frame);
}

static void read_row(int y)
{
    const uint32_t first = start_taken / 4 * 4 + panning + (uint32_t)y * VGA_WIDTH;
    uint8_t row[VGA_WIDTH];
    for (uint32_t x = 0; x < VGA_WIDTH; x++)
        row[x] = bitplanes[(first + x) % 4][(first + x) / 4];
    if (line == FIRST_LINE && row[VGA_WIDTH - 1] != (uint8_t)frame_on_show) {
        assert_int_equal(row[VGA_WIDTH - 1], (uint8_t)++frame_on_show);
        even_steps += ticks_for[(uint8_t)frame_on_show] == retraces_on_show;
        retraces_on_show = 0;
    }
    retraces_on_show += line == FIRST_LINE;
    assert_int_equal(red_in_dac, frame_on_show % 64);
    for (int x = 0; x < VGA_WIDTH && frame_on_show > 0; x++)
        if (row[x] != pixel_in(frame_on_show, x, y))
            fail_msg("frame %d is torn at %d,%d", frame_on_show, x, y);
}

static void pass(Time duration)
{
    for (Time i = 0; i < duration; i++) {
        if (++now % LINE == 0) {
            line = (line + 1) % FRAME_LINES;
            start_taken = line == 0 ? start_set : start_taken;
            if (!loses_alarms && line >= FIRST_LINE && line < vga_lines_to_row(VGA_HEIGHT))
                read_row((line - FIRST_LINE) / LINES_A_ROW);
        }
        if (alarm_ring && now == alarm_time) {
            void (*ring)(void) = alarm_ring;
            alarm_ring = NULL;
            ring();
        }
    }
}

Time clock_now(void)
{
    pass(PORT_TIME);
    return now;
}

bool clock_set_alarm(Time time, void (*ring)(void))
{
    assert_null(alarm_ring);
    assert_in_range(time - now, 1, 18 * CLOCK_MILLISECOND);
    alarm_time = time;
    alarm_ring = loses_alarms ? NULL : ring;
    alarms_lost += loses_alarms;
    return true;
}

/* The writes that follow land at once, which is the worst case for a page that is still on show. */
volatile uint8_t *vga_select_bitplane(int bitplane)
{
    pass(select_time);
    return bitplanes[bitplane];
}

bool vga_in_retrace(void)
{
    pass(PORT_TIME);
    return line < PULSE_LINES;
}

void vga_set_start(uint32_t origin)
{
    start_set = origin;
}

void vga_set_panning(uint32_t origin)
{
    panning = origin % VGA_BITPLANES;
}

void dac_write_changes(const Palette *current, const Palette *next)
{
    (void)current;
    red_in_dac = next->colours[0].red;
}

int vga_frame_lines(void)
{
    return FRAME_LINES;
}

int vga_lines_to_row(int row)
{
    return FIRST_LINE + row * LINES_A_ROW;
}

uint8_t *vga_enter_13h(void)
{
    return chained;
}

/* The rest of the kernel has no part in this. */
// clang-format off
// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"
static Options options;
const Options *system_boot_options(void) { return &options; }
bool system_is_repeatable(void) { return false; }
bool framebuffer_is_attached(void) { return false; }
Size framebuffer_size(void) { abort(); }
const Display *display_open_framebuffer(Size size) { abort(); }
void stop_at_frame(uint32_t frame) { abort(); }
void clock_doze(Time deadline) { abort(); }
void *paging_map_device(uint64_t address, size_t size, CacheType cache) { abort(); }
void *paging_map_again(void *ram, size_t size) { return ram; }
void paging_take_written(uintptr_t start, size_t size, void (*visit)(size_t, size_t)) {}
void log_print(const char *format, ...) {}
bool log_report(const char *format, ...) { return true; }
void log_ready(void) {}
bool log_pump(void) { return false; }
void dac_write_all(const Palette *palette) {}
void vga_set_chained(bool is_chained) {}
void vga_set_timing(VgaTiming timing, int rows) {}
Rect no_input_lay(Rect area) { return area; }
void no_input_lift(int ticks) {}
void sound_mix(void) {}
void sound_hush(bool hushed) {}
void sound_advance(int ticks) {}
void input_sample(int frame, int ticks) {}
// NOLINTEND(misc-unused-parameters)
// clang-format on

/* Each frame takes up to `scatter` more to draw. Returns the retraces that one took on average. */
static double play(Time drawing, Time scatter, Time each_select)
{
    static int frame, ticks;
    static Time first_start;
    const Time start = now;
    first_start = frame == 0 ? start : first_start;
    select_time = each_select;
    for (int i = 0; i < FRAMES; i++) {
        frame++;
        for (int at = 0; at < VGA_PIXELS; at++)
            screen()->pixels[at] = pixel_in(frame, at % VGA_WIDTH, at / VGA_WIDTH);
        dirty_add(surface_bounds(screen()));
        *screen()->camera_hint = camera_in(frame);
        screen_palette()->colours[0].red = (uint8_t)(frame % 64);
        pass(drawing + (Time)frame * 2654435761U % (scatter + 1));
        ticks += ticks_for[(uint8_t)(frame + 1)] = frame_present();
    }
    assert_in_range(frame - frame_on_show, 0, 2);

    /* The game is ahead of the clock by as much as the next frame will be late, and never drifts.
     */
    assert_float_equal(ticks, (double)(now - first_start) / PERIOD + 1.5, 2.5);
    return (double)(now - start) / PERIOD / FRAMES;
}

TEST(a_late_frame_costs_only_its_lateness_and_never_tears)
{
    options = options_default;
    options.video = VIDEO_SCROLL;
    screen_init(&options, &(Palette){0});
    frame_init();
    assert_float_equal(play(PERIOD / 2, 0, 0), 1, 0.05);
    assert_float_equal(play(PERIOD * 11 / 10, 0, 0), 1.1, 0.1);
    assert_float_equal(play(PERIOD * 5 / 2, 0, 0), 2.5, 0.1);
    play(PERIOD / 2, 0, 0); /* its first frame is held back, since it was foretold to be late */
    assert_float_equal(play(PERIOD / 2, 0, 0), 1, 0.05);

    /* Now the writing takes most of the time, so that it must follow the beam. */
    assert_float_equal(play(PERIOD / 5, 0, PERIOD / 40), 1.5, 0.2);

    for (Time i = 0; i < 8; i++)
        play(0, 2 * PERIOD, i % 4 * PERIOD / 200);
}

/* This and the next go on from the test above. */
TEST(late_frames_move_by_as_much_as_the_one_before_stays)
{
    for (Time percent = 115; percent < 300; percent += 45) {
        play(PERIOD * percent / 100, 0, 0);
        const int even_before = even_steps;
        const uint32_t counted_before = frame_stats().even;
        play(PERIOD * percent / 100, PERIOD / 10, 0);
        assert_in_range(even_steps - even_before, FRAMES * 85 / 100, FRAMES + 1);
        assert_float_equal(frame_stats().even - counted_before, even_steps - even_before, 1);
    }
}

TEST(a_queued_frames_palette_is_shown_even_if_its_alarm_never_rings)
{
    pass(2 * PERIOD);
    loses_alarms = true;
    for (int i = 0; i < FRAMES && alarms_lost == 0; i++) {
        screen_palette()->colours[0].red ^= 1;
        pass(PERIOD * 11 / 10);
        frame_present();
    }
    assert_int_equal(alarms_lost, 1);
    frame_present();
    assert_int_equal(red_in_dac, screen_palette()->colours[0].red);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_frame_costs_only_its_lateness_and_never_tears),
        cmocka_unit_test(late_frames_move_by_as_much_as_the_one_before_stays),
        cmocka_unit_test(a_queued_frames_palette_is_shown_even_if_its_alarm_never_rings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
