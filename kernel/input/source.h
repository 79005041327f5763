/* One way for input to arrive, with all the devices that are plugged in that way. */
#pragma once

#include "kernel/input/keys.h"

enum { TABLET_POSITION_MAX = 0x7FFF };

/* What devices have done since the last frame. */
typedef struct {
    Keys keys;
    Point movement;    /* of the mouse */
    bool has_position; /* a tablet has reported one in this frame */
    Point position;    /* from 0 to TABLET_POSITION_MAX, over the whole screen */
    GamepadState gamepads[GAMEPADS_MAX];
    PageInput page;
} DeviceInput;

typedef struct {
    /* Looks for devices, and logs what it finds. */
    void (*open)(void);

    /* Adds to `input`, which other sources may have added to already. Called once a frame. */
    void (*collect)(DeviceInput *input);

    bool (*has_keyboard)(void);

    /* Whether devices that were plugged in at start-up may yet be found. NULL if open() finds them
     * all. */
    bool (*is_searching)(void);
} InputSource;
