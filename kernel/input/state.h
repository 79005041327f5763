/* All that a game can know of the input. It changes only by the events of a recording, whether
 * they come from one or from the devices. So whatever is recorded plays back the same. */
#pragma once

#include "formats/keymap.h"
#include "formats/recording.h"
#include "kernel/input/keys.h"

typedef struct {
    Size screen;
    const Keymap *keymap; /* or NULL for the US one */
    int frame, ticks;     /* as given to input_sample() */

    Keys keys;
    Point mouse;
    bool caps_lock, mouse_used;
    bool moved; /* the mouse or a stick, in this frame */
    GamepadState gamepads[GAMEPADS_MAX];
    PageInput page;

    /* In the frame before. */
    KeySet held_before, struck_before;
    bool caps_lock_before;
} InputState;

const InputState *state_now(void);

/* With `record`, every event is logged. */
void state_init(Size screen, const Keymap *keymap, bool record);

/* The events up to this frame are in the recording already. */
void state_record_after(int frame);

void state_begin_frame(int frame, int ticks);
void state_apply(InputEvent event);

/* A recording has no events for this, so it is left out while one is being made. */
void state_take_from_page(PageInput page);

void state_end_frame(void);
