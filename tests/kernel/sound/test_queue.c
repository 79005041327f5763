/* The queue in a card's buffer, against a card that checks that every frame comes in order. */
#include "kernel/sound/queue.h"
#include "kernel/time/clock.h"
#include "tests/support/check.h"

#include <stdlib.h>

enum { SIZE = 8192, HERTZ = 48000, FRAMES_A_MILLISECOND = HERTZ / 1000 };

static CardQueue queue;
static int ring[SIZE];
static int written, last_played, gaps, burst;
static int64_t elapsed, fetched;

static void switch_on(int burst_frames)
{
    elapsed = fetched = written = last_played = gaps = 0;
    burst = burst_frames;
    queue = queue_open(SIZE, HERTZ, 0, 0);
}

static void top_up(void)
{
    queue_observe(&queue, fetched % SIZE, (Time)elapsed);
    for (QueueSpan span; (span = queue_extend(&queue)).count > 0;)
        for (int i = 0; i < span.count; i++)
            ring[span.first + i] = ++written;
}

static void pass(Time time)
{
    elapsed += time;
    for (; fetched < elapsed * HERTZ / CLOCK_HERTZ / burst * burst; fetched++) {
        gaps += ring[fetched % SIZE] != last_played + 1;
        last_played = ring[fetched % SIZE];
    }
}

/* Returns the most milliseconds that a new sound had to wait. */
static int play(int top_ups, Time longest_interval)
{
    int longest = 0;
    for (int i = 0; i < top_ups; i++) {
        top_up();
        longest = written - last_played > longest ? written - last_played : longest;
        pass(i % 7 ? (Time)random() % longest_interval : longest_interval);
    }
    return longest / FRAMES_A_MILLISECOND;
}

TEST(there_is_no_gap_and_little_delay_while_the_clock_wraps)
{
    static const int bursts[] = {1, 10 * FRAMES_A_MILLISECOND};
    for (size_t i = 0; i < sizeof bursts / sizeof *bursts; i++) {
        switch_on(bursts[i]);
        elapsed = (int64_t)CLOCK_HERTZ * 1190;
        fetched = HERTZ * 1190;
        assert_in_range(play(2000, 2 * clock_tick()), 29, 39);
        assert_true(elapsed > UINT32_MAX);
        assert_int_equal(gaps, 0);
    }
}

TEST(a_card_that_fetches_in_long_bursts_gets_a_longer_queue_for_as_long)
{
    switch_on(46 * FRAMES_A_MILLISECOND);
    play(50, clock_tick());
    gaps = 0;
    play(2000, clock_tick());
    assert_int_equal(gaps, 0);
    burst = 1;
    play(1000, clock_tick());
    assert_in_range(play(100, clock_tick()), 29, 39);
}

TEST(sound_goes_on_after_a_pause_of_any_length)
{
    for (int milliseconds = 40; milliseconds < 600; milliseconds += 7) {
        switch_on(1);
        top_up();
        pass(milliseconds * CLOCK_MILLISECOND);
        last_played = written;
        gaps = 0;
        assert_in_range(play(20, 2 * clock_tick()), 29, 39);
        assert_int_equal(gaps, 0);
    }
}

TEST(a_position_that_steps_back_is_ignored)
{
    switch_on(1);
    play(10, clock_tick());
    top_up();
    queue_observe(&queue, (fetched - 256) % SIZE, (Time)elapsed);
    assert_int_equal(queue_extend(&queue).count, 0);
    play(10, clock_tick());
    assert_int_equal(gaps, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_no_gap_and_little_delay_while_the_clock_wraps),
        cmocka_unit_test(a_card_that_fetches_in_long_bursts_gets_a_longer_queue_for_as_long),
        cmocka_unit_test(sound_goes_on_after_a_pause_of_any_length),
        cmocka_unit_test(a_position_that_steps_back_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
