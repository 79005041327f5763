/* Turns what the devices have done into events. Only changes are passed on, so a key that a replay
 * left down stays down. */
#pragma once

#include "kernel/input/source.h"

void devices_init(void);

/* Applies one frame's input to the state. */
void devices_apply(const DeviceInput *input);

/* For a frame whose input must have no effect. */
void devices_ignore(const DeviceInput *input);

/* devices_apply(), and whatever a recording has left held is let go, unless the player holds it. */
void devices_take_over(const DeviceInput *input);
