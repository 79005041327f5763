/* Repeat for menus. Like typed text, it is worked out from the frame's keys when a game asks, so a
 * recording needs no events for it, and only the games that use it link it. */
#include "engine/base/rate.h"
#include "kernel/input/state.h"

enum { DELAY = SUBTICKS_PER_SECOND * 4 / 10, INTERVAL = SUBTICKS_PER_SECOND / 10 };

static int timed_frame;
static struct {
    uint8_t subticks_left; /* until its next repeat; 0 if none will come */
    bool is_due;
} timers[KEY_COUNT];

_Static_assert(DELAY <= UINT8_MAX, "a timer is one byte");

/* A key that was already down when the game began to ask does not repeat, so a direction that is
 * still held from play does not run through the menu. */
static void advance_timers(const InputState *now)
{
    const bool was_asking = now->frame == timed_frame + 1;
    const int passed = now->ticks * (int)subticks_per_tick();
    for (Key key = KEY_NONE; key < KEY_COUNT; key++) {
        if (timers[key].subticks_left == 0 && !keys_contain(&now->keys.struck, key))
            continue;
        const bool goes_on = was_asking && keys_contain(&now->keys.held, key);
        const int left = timers[key].subticks_left - passed;
        if (keys_contain(&now->keys.struck, key)) {
            timers[key].is_due = true;
            timers[key].subticks_left = DELAY;
        } else {
            timers[key].is_due = goes_on && left <= 0;
            timers[key].subticks_left = (uint8_t)(!goes_on ? 0 : left > 0 ? left : left + INTERVAL);
        }
    }
    timed_frame = now->frame;
}

bool key_repeated(Key key)
{
    if (state_now()->frame != timed_frame)
        advance_timers(state_now());
    return (unsigned)key < KEY_COUNT && timers[key].is_due;
}
