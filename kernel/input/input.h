/* kernel/input turns what the devices and a replay do into one state for each frame, which a game
 * reads through <tileboot/input.h>. */
#pragma once

#include "formats/keymap.h"
#include "kernel/input/source.h"

typedef struct {
    const InputSource *const *sources; /* ends with NULL */
    Size screen;
    const char *replay;   /* the text of a recording, or NULL */
    bool record;          /* whether to log the input as a recording */
    const Keymap *keymap; /* or NULL for the US one */
    int past_frames;      /* if not 0, `replay` is the past, and lasts this long: see replay.h */
} InputSetup;

void input_init(InputSetup setup);

/* Takes the input for the frame that follows `frame`, `ticks` after the last call. */
void input_sample(int frame, int ticks);
