#include "kernel/input/input.h"

#include "kernel/input/devices.h"
#include "kernel/input/replay.h"
#include "kernel/input/state.h"

#include <stddef.h>

static InputSetup given;
static uint32_t idle_ticks;
static int last_frame, frame_before_replay;

void input_init(InputSetup setup)
{
    given = setup;
    idle_ticks = 0;
    last_frame = 0;
    state_init(setup.screen, setup.keymap, setup.record);
    devices_init();
    for (const InputSource *const *source = setup.sources; *source; source++)
        (*source)->open();
    const char *recording = setup.replay ? setup.replay : "";
    input_replay(setup.past_frames > 0 ? "" : recording);
    replay_start_past(setup.past_frames > 0 ? recording : "");
    state_record_after(setup.past_frames);
}

void input_replay(const char *recording)
{
    frame_before_replay = last_frame;
    replay_start(recording);
}

static bool is_active(const InputState *state)
{
    uint32_t any_key = 0;
    for (int i = 0; i < KEY_WORDS; i++)
        any_key |= state->keys.held.words[i] | state->keys.struck.words[i];
    return any_key != 0 || state->moved;
}

void input_sample(int frame, int ticks)
{
    DeviceInput input = {0};
    for (const InputSource *const *source = given.sources; *source; source++)
        (*source)->collect(&input);

    /* The player takes over when a replay ends. Until then a stray key must not spoil it. */
    state_begin_frame(frame, ticks);
    const bool is_past = frame <= given.past_frames;
    if (is_past || replay_is_playing())
        devices_ignore(&input);
    else if (given.past_frames > 0 && frame == given.past_frames + 1)
        devices_take_over(&input);
    else
        devices_apply(&input);
    replay_play_past(frame);
    replay_play(frame - frame_before_replay, !is_past);
    last_frame = frame;
    state_end_frame();
    idle_ticks = is_active(state_now()) ? 0 : idle_ticks + (uint32_t)ticks;
}

bool input_has_keyboard(void)
{
    if (state_now()->page.lacks_keyboard)
        return false;
    for (const InputSource *const *source = given.sources; *source; source++)
        if ((*source)->has_keyboard() || ((*source)->is_searching && (*source)->is_searching()))
            return true;
    return given.replay != NULL || replay_is_playing();
}

uint32_t input_idle_ticks(void)
{
    return idle_ticks;
}
