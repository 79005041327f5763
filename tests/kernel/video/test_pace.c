/* The pace, against a model of Intel's graphics: its PCI registers, and a counter for each pipe. */
#include "drivers/pc/port.h"
#include "kernel/memory/paging.h"
#include "kernel/video/pace.h"
#include "kernel/video/retrace.h"
#include "tests/support/check.h"

#include <math.h>
#include <tileboot/system.h>

#define REGISTERS 0x6000000000
#define APERTURE  0x4000000000

enum { ADDRESS_PORT = 0xCF8, CARD = 2 << 11, SKYLAKE = 0x1916, READ_TIME = 30, FRAMES = 2500 };

static uint64_t now = UINT32_MAX - CLOCK_HERTZ; /* the kernel's time soon wraps */
static uint32_t selected, product, pipe_in_use, mapped;
static double hertz;

Time clock_now(void)
{
    return (Time)(now += READ_TIME);
}

void clock_doze(Time deadline)
{
    now += deadline - (Time)now;
}

/* Any other write to the card would not link. */
void port_write32(uint16_t port, uint32_t value)
{
    assert_int_equal(port, ADDRESS_PORT);
    selected = value;
}

uint32_t port_read32(uint16_t port)
{
    const uint32_t space[64] = {
        product << 16 | 0x8086, [2] = 0x03000000, [4] = 0x4, REGISTERS >> 32, 0xC, APERTURE >> 32};
    if (port == ADDRESS_PORT)
        return selected;
    return (selected & 0xFFFF00) == CARD ? space[(selected & 0xFF) / 4] >> port % 4 * 8 : ~0U;
}

void *paging_map_device(uint64_t address, size_t size, CacheType cache)
{
    assert_true(size == 4 && cache == CACHE_NONE && address - REGISTERS < 2 << 20);
    mapped = (uint32_t)(address - REGISTERS);
    return &mapped;
}

static double refreshes(void)
{
    return (double)now * hertz / CLOCK_HERTZ;
}

uint32_t register_read32(const volatile void *base, uint32_t offset)
{
    assert_true(base == &mapped && offset == 0);
    now += READ_TIME;
    return mapped == pipe_in_use ? (uint32_t)(uint64_t)refreshes() : 0;
}

// clang-format off
// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"
uint16_t port_read16(uint16_t port) { return (uint16_t)port_read32(port); }
uint8_t port_read8(uint16_t port) { return (uint8_t)port_read32(port); }
void port_write8(uint16_t port, uint8_t value) { assert_int_equal(port, 0xED); }
void log_print(const char *format, ...) {}
// NOLINTEND(misc-unused-parameters)
// clang-format on

static bool open_screen(int rate, double its_hertz)
{
    tick_rate = rate;
    hertz = its_hertz;
    product = SKYLAKE;
    pipe_in_use = 0x70040;
    return retrace_open_intel(APERTURE) != 0;
}

typedef struct {
    double speed; /* 1 is right */
    int most_ticks;
    int fewest_refreshes, most_refreshes; /* from one frame to the next */
    int torn;                             /* frames shown over 0.1 ms after a refresh began */
} Run;

/* Frames take from a tenth to a half of a tick to make. */
static Run play(int frames, bool is_one_tick)
{
    Run run = {.fewest_refreshes = INT32_MAX};
    const uint64_t start = now;
    int ticks = 0;
    for (int frame = 0; frame < frames; frame++) {
        const double before = floor(refreshes());
        const Time work = clock_tick() / 10 * (Time)(1 + frame * frame % 5);
        now += work;
        const int passed = pace_wait((PacedFrame){work, .is_one_tick = is_one_tick});
        const int between = (int)(floor(refreshes()) - before);
        ticks += is_one_tick ? 1 : passed;
        run.most_ticks = int_max(run.most_ticks, passed);
        run.fewest_refreshes = int_min(run.fewest_refreshes, between);
        run.most_refreshes = int_max(run.most_refreshes, between);
        run.torn += fmod(refreshes(), 1) > hertz / 10000;
    }
    run.speed = ticks / ((double)(now - start) / CLOCK_HERTZ) / tick_rate;
    return run;
}

/* The first frames make up for the time that opening took. */
static Run settle_and_play(int frames, bool is_one_tick)
{
    play(3, is_one_tick);
    return play(frames, is_one_tick);
}

TEST(near_the_rate_or_a_multiple_every_step_is_the_same)
{
    static const struct {
        int rate, multiple;
        double hertz;
    } screens[] = {{60, 1, 59.94}, {60, 1, 60.05},  {60, 1, 59.1},   {60, 1, 61}, {60, 2, 119.88},
                   {60, 2, 120},   {60, 4, 239.76}, {70, 1, 70.086}, {70, 2, 141}};
    for (size_t i = 0; i < sizeof screens / sizeof *screens; i++) {
        assert_true(open_screen(screens[i].rate, screens[i].hertz));
        play(3, false);
        const uint32_t even_before = pace_even_steps();
        const Run run = play(FRAMES, false);
        assert_true(run.most_ticks == 1 && run.torn == 0);
        assert_int_equal(run.fewest_refreshes, screens[i].multiple);
        assert_int_equal(run.most_refreshes, screens[i].multiple);
        assert_float_equal(run.speed, 1, 0.02);
        assert_in_range(pace_even_steps() - even_before, FRAMES - 1, FRAMES);
    }
}

TEST(at_any_other_refresh_the_clock_keeps_the_speed_and_nothing_tears)
{
    static const double screens[][2] = {{60, 50},  {60, 58.5},  {60, 70.086}, {60, 75},
                                        {60, 144}, {70, 59.94}, {70, 60.05},  {70, 75},
                                        {70, 120}, {70, 144}};
    for (size_t i = 0; i < sizeof screens / sizeof *screens; i++) {
        assert_true(open_screen((int)screens[i][0], screens[i][1]));
        assert_false(pace_is_even_at(tick_rate));
        const Run run = settle_and_play(FRAMES / 4, false);
        assert_float_equal(run.speed, 1, 0.002);
        assert_in_range(run.most_refreshes - run.fewest_refreshes, 0, 1);
        assert_int_equal(run.most_ticks, hertz < tick_rate ? 2 : 1);
        assert_int_equal(run.torn, 0);
    }
}

TEST(a_replay_keeps_its_speed_on_a_slower_screen)
{
    assert_true(open_screen(70, 60));
    assert_float_equal(settle_and_play(200, true).speed, 1, 0.01);
}

TEST(a_counter_that_stops_or_races_from_the_start_is_not_believed)
{
    static const double wrong[] = {0, 0.25, 30, 1000, 31469, 1e7};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        const uint64_t start = now;
        assert_false(open_screen(60, wrong[i]));
        assert_in_range(now - start, 0, CLOCK_HERTZ / 2);
        assert_float_equal(settle_and_play(200, false).speed, 1, 0.01);
    }
}

TEST(one_that_goes_wrong_later_leaves_the_speed_right_and_is_followed_once_it_is_back)
{
    static const double wrong[] = {0, 5, 30, 63, 200, 1000, 1e7};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_true(open_screen(60, 59.94));
        play(10, false);
        hertz = wrong[i];
        const Run run = settle_and_play(FRAMES / 2, false);
        assert_float_equal(run.speed, 1, 0.02);
        assert_in_range(run.most_ticks, 1, hertz == 0 ? 1 : 3);

        hertz = 59.94;
        play(10, false);
        const Run after = play(100, false);
        assert_true(after.torn == 0 && after.most_refreshes == 1 && after.most_ticks == 1);
    }
}

TEST(each_pipe_is_found_on_the_card_that_has_the_framebuffer)
{
    static const uint32_t cards[][2] = {{SKYLAKE, 0x71040},
                                        {0x9A49, 0x73040},
                                        {0x0F31, 0x1F1040},
                                        {0x22B0, 0x1F0040},
                                        {0x22B1, 0x1F4040}};
    hertz = 60;
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++) {
        product = cards[i][0];
        pipe_in_use = cards[i][1];
        assert_float_equal(retrace_open_intel(APERTURE + 0x10000), CLOCK_HERTZ / hertz, 100);
    }
    mapped = 0;
    assert_int_equal(retrace_open_intel(0xE0000000), 0);
    assert_int_equal(mapped, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_the_rate_or_a_multiple_every_step_is_the_same),
        cmocka_unit_test(at_any_other_refresh_the_clock_keeps_the_speed_and_nothing_tears),
        cmocka_unit_test(a_replay_keeps_its_speed_on_a_slower_screen),
        cmocka_unit_test(a_counter_that_stops_or_races_from_the_start_is_not_believed),
        cmocka_unit_test(
            one_that_goes_wrong_later_leaves_the_speed_right_and_is_followed_once_it_is_back),
        cmocka_unit_test(each_pipe_is_found_on_the_card_that_has_the_framebuffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
