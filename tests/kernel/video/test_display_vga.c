/* Which display `video=auto` picks, by a clock that moves only when memory has been copied. */
#include "drivers/video/dac.h"
#include "kernel/cpu/cpu.h"
#include "kernel/video/display.h"
#include "kernel/video/pace.h"
#include "kernel/video/retrace.h"
#include "kernel/video/scroll.h"
#include "tests/support/check.h"

#include <tileboot/system.h>

static uint8_t video_memory[VGA_BITPLANE_SIZE], black[VGA_PIXELS];
static Time now, bus_time, vga_period;
static CpuFeatures cpu;

/* A copy clears a mark. */
Time clock_now(void)
{
    now += video_memory[1] == 0 ? bus_time : 0;
    video_memory[1] = 1;
    return now;
}

uint8_t *vga_enter_13h(void)
{
    return video_memory;
}

Time retrace_open_vga(void)
{
    return vga_period;
}

const CpuFeatures *cpu_features(void)
{
    return &cpu;
}

// clang-format off
// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"
void log_print(const char *format, ...) {}
void dac_write_all(const Palette *palette) {}
void vga_set_chained(bool is_chained) {}
void vga_set_timing(VgaTiming timing, int rows) {}
void vga_set_start(uint32_t origin) {}
void vga_set_panning(uint32_t origin) {}
volatile uint8_t *vga_select_bitplane(int bitplane) { return NULL; }
void pace_await_beam(int rows) {}
void pace_await_queued(void) {}
// NOLINTEND(misc-unused-parameters)
// clang-format on

/* The speed is in KB a second. */
static const char *chosen(VideoChoice choice, uint32_t bus_speed)
{
    bus_time = VGA_PIXELS * CLOCK_MILLISECOND / bus_speed;
    return display_open_vga(choice, options_default.size, black)->name;
}

TEST(scroll_is_picked_where_the_bus_holds_the_pc_back)
{
    vga_period = clock_tick();
    assert_string_equal(chosen(VIDEO_AUTO, 2000), "scroll");
    assert_string_equal(chosen(VIDEO_AUTO, 5500), "scroll");
    assert_string_equal(chosen(VIDEO_AUTO, 13000), "13h");
    assert_string_equal(chosen(VIDEO_13H, 2000), "13h");
    assert_string_equal(chosen(VIDEO_SCROLL, 13000), "scroll");
}

TEST(scroll_is_not_picked_for_a_virtual_machine_or_a_false_retrace)
{
    vga_period = 0;
    assert_string_equal(chosen(VIDEO_AUTO, 2000), "13h");
    vga_period = clock_tick();
    cpu.virtual_machine = true;
    assert_string_equal(chosen(VIDEO_AUTO, 2000), "13h");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scroll_is_picked_where_the_bus_holds_the_pc_back),
        cmocka_unit_test(scroll_is_not_picked_for_a_virtual_machine_or_a_false_retrace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
